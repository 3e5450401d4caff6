// Each file in crash_logs/ is a real driver's failure. It starts with the expected TITLE. A crash
// then has its SIGNAL and FRAME lines, as `clhunt run --json` gives them; a file without them is a
// build log. After a blank line comes what the driver wrote.
#include <gtest/gtest.h>

#include <csignal>
#include <cstring>
#include <regex>

#include "runner/classify.hpp"
#include "testcase/files.hpp"
#include "testcase/words.hpp"

namespace clhunt::runner {
namespace {

constexpr const char* kCrashLogs = CLHUNT_SOURCE_DIR "/tests/runner/crash_logs";

int signal_named(const std::string& name) {
  for (int signal = 1; signal < SIGSYS; ++signal) {
    if (name == std::string("SIG") + ::sigabbrev_np(signal)) return signal;
  }
  throw std::runtime_error("there is no signal " + name);
}

protocol::Frame parse_frame(const std::string& text) {
  static const std::regex kFrame(R"((?:(.*) \()?([^ ]+)\+(0x[0-9a-f]+)\)?)");
  if (text == "kernel code") return {};
  std::smatch parts;
  if (!std::regex_match(text, parts, kFrame)) throw std::runtime_error("not a frame: " + text);
  return {.module = parts[2], .function = parts[1], .offset = std::stoull(parts[3], nullptr, 16)};
}

std::vector<std::string> crash_log_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kCrashLogs))
    names.push_back(entry.path().stem());
  return names;
}

using CrashLog = testing::TestWithParam<std::string>;

TEST_P(CrashLog, GivesItsTitle) {
  const std::string file = testcase::read_file(std::string(kCrashLogs) + "/" + GetParam() + ".txt");
  std::string_view rest = file;
  std::string title;
  protocol::Fault fault;
  for (std::string_view line; !(line = testcase::take_line(rest)).empty();) {
    const std::string value(line.substr(line.find(' ') + 1));
    if (line.starts_with("TITLE: ")) title = value;
    if (line.starts_with("SIGNAL: ")) fault.signal = signal_named(value);
    if (line.starts_with("FRAME: ")) fault.frames.push_back(parse_frame(value));
  }
  const std::string log(rest);
  const bool crashed = fault.signal != 0;
  const protocol::CallFailed rejected = {"clBuildProgram", 0, protocol::Blame::Source, log};
  const Result result = crashed ? classify({.how = Died{{0, fault.signal}, {fault}}, .err = log})
                                : classify({.how = rejected});
  EXPECT_EQ(result.title, title);
  EXPECT_EQ(result.outcome, crashed ? Outcome::Crash : Outcome::BuildError);
}

INSTANTIATE_TEST_SUITE_P(Drivers, CrashLog, testing::ValuesIn(crash_log_names()),
                         [](const auto& file) { return file.param; });

}  // namespace
}  // namespace clhunt::runner
