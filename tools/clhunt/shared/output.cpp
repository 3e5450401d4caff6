#include "tools/clhunt/shared/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>
#include <system_error>

#include "testcase/encoding.hpp"

namespace clhunt::tools {
namespace {

constexpr size_t kFramesShown = 12;
constexpr size_t kLogLinesShown = 12;
constexpr size_t kLogLineShown = 200;

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

// A build log says most at its start, a crashed driver's output at its end.
void print_log(const runner::Result& result) {
  const std::vector<std::string> lines = lines_of(result.log);
  const size_t shown = std::min(lines.size(), kLogLinesShown);
  const size_t first = result.outcome == Outcome::Crash ? lines.size() - shown : 0;
  for (size_t at = first; at < first + shown; ++at)
    print_out("  | {:.{}}\n", lines[at], kLogLineShown);
}

// In valid UTF-8, spells each control character but tabs and line ends.
std::string with_controls_spelled(std::string_view text, fmt::format_string<unsigned> spelling) {
  std::string spelled;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto byte = [&](size_t index) -> unsigned { return static_cast<uint8_t>(text[index]); };
    if (text.substr(at).starts_with("\r\n")) continue;
    const bool is_c1 = byte(at) == 0xc2 && byte(at + 1) < 0xa0;
    if (is_c1) ++at;
    if (is_c1 || byte(at) == 0x7f || (byte(at) < ' ' && text[at] != '\n' && text[at] != '\t')) {
      spelled += fmt::format(spelling, byte(at));
    } else {
      spelled += text[at];
    }
  }
  return spelled;
}

}  // namespace

std::string visible(std::string_view text) {
  return with_controls_spelled(testcase::valid_utf8(text), "\\x{:02x}");
}

void printing::write(std::FILE* stream, std::string_view bytes) {
  if (!bytes.empty()) std::fwrite(bytes.data(), 1, bytes.size(), stream);
  if (std::fflush(stream) == 0 && std::ferror(stream) == 0) return;
  throw std::system_error(
      errno == 0 ? EIO : errno, std::generic_category(),
      stream == stdout ? "cannot write to standard output" : "cannot write to standard error");
}

void print_bytes(std::string_view contents) {
  if (::isatty(STDOUT_FILENO) != 0) return print_out("{}", contents);
  printing::write(stdout, contents);
}

void print_json(const Json& object) {
  const std::string line = object.dump(-1, ' ', false, Json::error_handler_t::replace);
  printing::write(stdout, with_controls_spelled(line, "\\u{:04x}") + '\n');
}

void prepare_output() {
  // A handler, unlike SIG_IGN, is not passed on to the programs that clhunt starts.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int /*signal*/) {});
  // The next file to be opened would otherwise take a closed stream's number, and its text.
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(number, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

void finish_output() { printing::write(stdout, ""); }

Json result_json(const runner::Result& result) {
  Json mismatches = Json::array();
  for (const runner::Mismatch& mismatch : result.mismatches) {
    mismatches.push_back(
        {{"place", mismatch.place}, {"expected", mismatch.expected}, {"actual", mismatch.actual}});
  }
  return {{"outcome", name_of(result.outcome)},
          {"phase", name_of(result.phase)},
          {"signature", result.signature},
          {"title", result.title},
          {"culprit",
           is_failure(result.outcome) ? Json(runner::kCulpritNames.name(result.culprit)) : Json()},
          {"signal", result.signal},
          {"frames", result.frames},
          {"log", result.log},
          {"mismatches", mismatches}};
}

void print_result(const std::string& name, const runner::Result& result) {
  const bool failed = is_failure(result.outcome);
  print_out("{}: {}{}{}\n", name, coloured(result.outcome),
            failed && result.outcome != Outcome::WrongResult && result.outcome != Outcome::Differs
                ? fmt::format(" in {}", name_of(result.phase))
                : "",
            result.title.empty() ? "" : ": " + result.title);
  if (failed) print_out("  signature {}\n", result.signature);
  for (const runner::Mismatch& mismatch : result.mismatches) {
    const bool has_sides = result.outcome == Outcome::Differs;
    print_out("  {:<14} {} {:<14} {} {}\n", mismatch.place, has_sides ? "there" : "expected",
              mismatch.expected, has_sides ? "here" : "actual", mismatch.actual);
  }
  if (result.mismatch_count > result.mismatches.size())
    print_out("  and {} more\n", result.mismatch_count - result.mismatches.size());
  for (size_t depth = 0; failed && depth < std::min(result.frames.size(), kFramesShown); ++depth) {
    print_out("  #{:<2} {}\n", depth, result.frames[depth]);
  }
  print_log(result);
}

Styled coloured(Outcome outcome) {
  const char* no_colour = std::getenv("NO_COLOR");
  if (::isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0'))
    return {std::string(name_of(outcome))};
  const int colour = is_failure(outcome) ? 31 : outcome == Outcome::Pass ? 32 : 33;
  return {fmt::format("\x1b[{}m{}\x1b[0m", colour, name_of(outcome))};
}

}  // namespace clhunt::tools
