// The one way in which subcommands print. Text from users and drivers cannot steer the terminal,
// and a write that fails throws std::system_error, which ends the command with status 2.
#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <type_traits>

#include "runner/result.hpp"

namespace clhunt::tools {

using Json = nlohmann::ordered_json;

// Valid UTF-8, with each control character but tabs and line ends spelled out, such as \x1b.
std::string visible(std::string_view text);

// Text whose escapes are clhunt's own.
struct Styled {
  std::string text;
};
// The outcome's name, in colour if standard output is a terminal and NO_COLOR is not set.
Styled coloured(Outcome outcome);

namespace printing {

void write(std::FILE* stream, std::string_view bytes);

template <typename T>
auto shown(const T& argument) {
  if constexpr (std::is_same_v<T, Styled>) {
    return argument.text;
  } else if constexpr (std::is_arithmetic_v<T>) {
    return argument;
  } else {
    return visible(fmt::to_string(argument));
  }
}

template <typename... Args>
using Format = fmt::format_string<decltype(shown(std::declval<const Args&>()))...>;

}  // namespace printing

// As fmt::print, to standard output, with every argument made visible.
template <typename... Args>
void print_out(printing::Format<Args...> format, const Args&... arguments) {
  printing::write(stdout, fmt::format(format, printing::shown(arguments)...));
}
// The same, to standard error.
template <typename... Args>
void print_err(printing::Format<Args...> format, const Args&... arguments) {
  printing::write(stderr, fmt::format(format, printing::shown(arguments)...));
}
// A file's contents on standard output: the very bytes, unless that is a terminal.
void print_bytes(std::string_view contents);
// One line on standard output. Bytes that are not UTF-8 are replaced.
void print_json(const Json& object);

// For `main`. The first turns a closed pipe, a closed descriptor and a limit on file sizes into
// writes that fail. The second throws if anything written to standard output has been lost.
void prepare_output();
void finish_output();

// The keys `outcome`, `phase`, `signature`, `title`, `signal`, `frames`, `log` and `mismatches`.
Json result_json(const runner::Result& result);

// "name: crash in launch: title", then the mismatches, the stack and the driver's last output.
void print_result(const std::string& name, const runner::Result& result);

}  // namespace clhunt::tools

template <>
struct fmt::formatter<clhunt::tools::Styled> : fmt::formatter<std::string_view> {
  auto format(const clhunt::tools::Styled& styled, fmt::format_context& context) const {
    return fmt::formatter<std::string_view>::format(styled.text, context);
  }
};
