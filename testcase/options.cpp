#include "testcase/options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// Takes one word from `rest` and returns it without its quotes.
std::string take_shell_word(std::string_view& rest) {
  rest = trim(rest);
  std::string word;
  char open_quote = 0;
  for (; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest[0];
    if (open_quote == 0 && kBlanks.find(c) != std::string_view::npos) break;
    if (rest.starts_with("\\\"") || rest.starts_with("\\ ")) {
      rest.remove_prefix(1);
      word += rest[0];
    } else if (open_quote != 0 && c == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (c == '"' || (c == '\'' && word.size() <= 2))) {
      open_quote = c;  // a later apostrophe is part of a path or of a character constant
    } else {
      word += c;
    }
  }
  return word;
}

bool takes_value(std::string_view flag) { return flag == "-D" || flag == "-U" || flag == "-I"; }

bool is_harmless(std::string_view flag) {
  constexpr std::array<std::string_view, 11> kPlain = {
      "-w",  "-g",  "-O0",       "-O1",          "-O2",        "-O3",
      "-Os", "-Oz", "-pedantic", "-fno-builtin", "-fno-inline"};
  constexpr std::array<std::string_view, 7> kFileWords = {"dump", "save",   "file",  "path",
                                                          "load", "plugin", "output"};
  if (takes_value(flag.substr(0, 2)) || std::ranges::find(kPlain, flag) != kPlain.end())
    return true;
  // -Wl, -Wa and -Wp pass on what follows their comma.
  const std::string_view marks = flag.starts_with("-W") ? "-_=" : "-_=.+,";
  const bool plain_spelling = std::ranges::all_of(flag, [marks](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           marks.find(c) != std::string_view::npos;
  });
  const auto mentioned = [flag](std::string_view word) {
    return flag.find(word) != std::string_view::npos;
  };
  return plain_spelling &&
         (flag.starts_with("-W") ||
          (flag.starts_with("-cl-") && std::ranges::none_of(kFileWords, mentioned)));
}

// As opposed to a minus sign inside a macro's value.
bool looks_like_flag(std::string_view word) {
  return word.starts_with('@') ||
         (word.starts_with('-') && word.size() > 1 && word.find_first_of("0123456789(.", 1) != 1);
}

[[noreturn]] void refuse_option(std::string_view option) {
  throw InputError(fmt::format(
      "the build option {} is not allowed in a file, since it is not one of OpenCL's; if you trust "
      "it, give the options with --options",
      excerpt(option)));
}

}  // namespace

std::vector<Option> split_options(std::string_view options) {
  std::vector<Option> split;
  for (std::string_view rest = trim(options); !rest.empty(); rest = trim(rest)) {
    const std::string_view start = rest;
    Option option{take_shell_word(rest)};
    if (takes_value(option.flag.substr(0, 2))) {
      option.value = option.flag.size() > 2 ? option.flag.substr(2) : take_shell_word(rest);
      option.flag.resize(2);
    }
    option.written = start.substr(0, start.size() - rest.size());
    split.push_back(std::move(option));
  }
  return split;
}

void check_options(std::string_view options) {
  for (Option& option : split_options(options)) {
    if (!is_harmless(option.flag)) refuse_option(option.written);
    if (option.flag == "-I") continue;  // never reaches a driver
    // Drivers disagree about quotes, so a quoted value must be harmless when split, too.
    std::erase_if(option.written, [](char c) { return c == '"' || c == '\'' || c == '\\'; });
    for (const std::string_view word : split_words(option.written)) {
      if (looks_like_flag(word) && !is_harmless(word)) refuse_option(word);
    }
  }
}

}  // namespace clhunt::testcase
