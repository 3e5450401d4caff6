#include "tools/output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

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

// A build log says most at its start, last words at their end.
void print_log(const runner::Result& result) {
  const std::vector<std::string> lines = lines_of(result.log);
  const size_t shown = std::min(lines.size(), kLogLinesShown);
  const size_t first = result.outcome == Outcome::Crash ? lines.size() - shown : 0;
  for (size_t at = first; at < first + shown; ++at)
    fmt::print("  | {:.{}}\n", lines[at], kLogLineShown);
}

}  // namespace

void print_json(const Json& object) {
  fmt::print("{}\n", object.dump(-1, ' ', false, Json::error_handler_t::replace));
  std::fflush(stdout);
}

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
          {"signal", result.signal},
          {"frames", result.frames},
          {"log", result.log},
          {"mismatches", mismatches}};
}

void print_result(const std::string& name, const runner::Result& result) {
  const bool failed = is_failure(result.outcome);
  fmt::print("{}: {}{}{}\n", name, coloured(result.outcome),
             failed && result.outcome != Outcome::WrongResult
                 ? fmt::format(" in {}", name_of(result.phase))
                 : "",
             result.title.empty() ? "" : ": " + result.title);
  if (failed) fmt::print("  signature {}\n", result.signature);
  for (const runner::Mismatch& mismatch : result.mismatches) {
    fmt::print("  {:<14} expected {:<14} actual {}\n", mismatch.place, mismatch.expected,
               mismatch.actual);
  }
  if (result.mismatch_count > result.mismatches.size())
    fmt::print("  and {} more\n", result.mismatch_count - result.mismatches.size());
  for (size_t depth = 0; failed && depth < std::min(result.frames.size(), kFramesShown); ++depth) {
    fmt::print("  #{:<2} {}\n", depth, result.frames[depth]);
  }
  print_log(result);
  std::fflush(stdout);
}

std::string coloured(Outcome outcome) {
  const char* no_colour = std::getenv("NO_COLOR");
  if (::isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0'))
    return std::string(name_of(outcome));
  const int colour = is_failure(outcome) ? 31 : outcome == Outcome::Pass ? 32 : 33;
  return fmt::format("\x1b[{}m{}\x1b[0m", colour, name_of(outcome));
}

}  // namespace clhunt::tools
