#include "runner/driver_messages.hpp"

#include <algorithm>
#include <array>
#include <regex>
#include <vector>

#include "testcase/words.hpp"

namespace clhunt::runner {
namespace {

constexpr size_t kLongestMessage = 240;

struct FatalMarker {
  std::string_view text;
  bool cause_on_next_line;
};

constexpr std::array<FatalMarker, 13> kFatalMarkers = {{
    {"OCLGRIND FATAL ERROR", true},
    {"SPIR-V parsing FAILED", true},
    {"terminate called", true},
    {"NIR validation failed", false},
    {"LLVM ERROR", false},
    {"Assertion", false},
    {"assertion failed", false},
    {"UNREACHABLE", false},
    {"panicked at", false},
    {"ERROR: AddressSanitizer", false},
    {"stack smashing", false},
    {"Internal Compiler Error", false},
    {"internal compiler error", false},
}};

std::vector<std::string_view> nonblank_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = testcase::take_line(text);
    const size_t first = line.find_first_not_of(" \t\r");
    if (first == std::string_view::npos) continue;
    lines.push_back(line.substr(first, line.find_last_not_of(" \t\r") + 1 - first));
  }
  return lines;
}

// Clang's warnings depend on the kernel, and explain nothing. Each may quote a line above a caret.
std::vector<std::string_view> lines_without_warnings(std::string_view log) {
  const std::vector<std::string_view> lines = nonblank_lines(log);
  const auto holds = [&](size_t at, std::string_view text) {
    return at < lines.size() && lines[at].find(text) != std::string_view::npos;
  };
  std::vector<std::string_view> kept;
  for (size_t at = 0; at < lines.size(); ++at) {
    if ((holds(at, "warning:") || holds(at, "note:")) && !holds(at, "error:")) {
      if (holds(at + 2, "^") && lines[at + 2].find_first_not_of(" |~^") == std::string_view::npos)
        at += 2;
    } else if (!holds(at, "warning generated.") && !holds(at, "warnings generated.")) {
      kept.push_back(lines[at]);
    }
  }
  return kept;
}

std::string as_message(std::string_view line) {
  return printable(line.substr(0, kLongestMessage), kLongestMessage);
}

// The length of the well-formed UTF-8 sequence that `text` starts with; zero if there is none.
size_t sequence_length(std::string_view text) {
  const auto byte = [&](size_t at) {
    return at < text.size() ? static_cast<uint8_t>(text[at]) : 0;
  };
  const int lead = byte(0);
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  // 0xc2 starts the C1 controls; the other bounds rule out overlong forms and surrogates.
  const int lowest = lead == 0xc2 || lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  const int highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  if (byte(1) < lowest || byte(1) > highest) return 0;
  for (size_t at = 2; at < length; ++at) {
    if ((byte(at) & 0xc0) != 0x80) return 0;
  }
  return length;
}

}  // namespace

std::string fatal_message(std::string_view output) {
  const std::vector<std::string_view> lines = nonblank_lines(output);
  for (size_t at = 0; at < lines.size(); ++at) {
    for (const FatalMarker& marker : kFatalMarkers) {
      if (lines[at].find(marker.text) == std::string_view::npos) continue;
      // Before it stand the program, a path and a function's signature, which can be very long.
      if (marker.text == "Assertion")
        return as_message(lines[at].substr(lines[at].find(marker.text)));
      size_t cause = at + 1;
      if (cause < lines.size() && lines[cause].starts_with("In file")) ++cause;
      if (!marker.cause_on_next_line || cause >= lines.size()) return as_message(lines[at]);
      return as_message(std::string(marker.text) + ": " + std::string(lines[cause]));
    }
  }
  return {};
}

std::string last_line(std::string_view output) {
  const std::vector<std::string_view> lines = nonblank_lines(output);
  // Clang's warnings end like this. They depend on the kernel, and explain nothing.
  const bool says_nothing = lines.empty() || lines.back().ends_with(" generated.") ||
                            lines.back().find("warning:") != std::string_view::npos;
  return says_nothing ? "" : as_message(lines.back());
}

std::string first_error(std::string_view log) {
  // For an error inside a macro, PoCL adds the place of the macro's text.
  static const std::regex kLocation(R"(\S+:\d+(:\d+)?( <Spelling=[^>]*>)?:? *)");
  const std::vector<std::string_view> lines = lines_without_warnings(log);
  const auto found = std::ranges::find_if(lines, [](std::string_view line) {
    return line.find("error") != std::string_view::npos ||
           line.find("Error") != std::string_view::npos ||
           line.find(" fatal ") != std::string_view::npos;
  });
  if (const std::string fatal = fatal_message(log); !fatal.empty()) return fatal;
  if (lines.empty()) return {};
  return std::regex_replace(as_message(found == lines.end() ? lines.front() : *found), kLocation,
                            "");
}

std::string with_sequel(const std::string& message, std::string_view log) {
  if (!message.ends_with(':')) return message;
  const std::vector<std::string_view> lines = nonblank_lines(log);
  const auto found = std::ranges::adjacent_find(
      lines, [&](std::string_view line, std::string_view) { return line.ends_with(message); });
  return found == lines.end() ? message : as_message(message + ' ' + std::string(found[1]));
}

std::string without_details(std::string_view message) {
  static const std::array<std::pair<std::regex, const char*>, 10> kRewrites = {{
      {std::regex(
           R"(.*(double free|malloc\w*\(\)|free\(\)|realloc\(\)|munmap_chunk|corrupted (size|double)).*)"),
       "heap corruption"},
      {std::regex(R"(\S*/)"), ""},
      // A library that lacks one built-in lacks dozens, and lists whichever the kernel calls.
      {std::regex(R"((\b_Z\d+[a-z_]\w*[, ]*)+)"), "F "},
      {std::regex(R"(\.(v\d+)?[ifp]\d\w*)"), ""},  // an LLVM intrinsic's type suffix
      {std::regex(R"([%@][\w.]+)"), "%"},
      {std::regex(R"(0x[0-9a-fA-F]+)"), "0"},
      {std::regex(R"(<\d+ x (\w+)>)"), "$1"},
      {std::regex(R"(\b(v\d+)?[if]\d+\b)"), "T"},
      {std::regex(R"(\b(u?(char|short|int|long)|half|float|double)\d*\b)"), "T"},
      {std::regex(R"(\d+)"), "0"},
  }};
  std::string text(message.substr(0, kLongestMessage));
  for (const auto& [pattern, replacement] : kRewrites)
    text = std::regex_replace(text, pattern, replacement);
  return text;
}

std::string printable(std::string_view text, size_t most) {
  if (text.size() > most) {
    return printable(text.substr(0, most / 2), most) + "\n[...]\n" +
           printable(text.substr(text.size() - most / 2), most);
  }
  std::string clean;
  while (!text.empty()) {
    const char first = text.front();
    const bool plain = (first >= ' ' && first <= '~') || first == '\n' || first == '\t';
    const size_t length = plain ? 1 : sequence_length(text);
    if (length > 0) clean += text.substr(0, length);
    if (length == 0 && first != '\r' && first != '\0') clean += '?';
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return clean;
}

}  // namespace clhunt::runner
