#include "diagnosis/debugger.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "process/channel.hpp"
#include "runner/onlooker.hpp"
#include "runner/shell_words.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr const char* kRequestsFile = "clhunt-requests";
constexpr int kCommandNotFound = 127;

std::string with_folder_moved(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace

Debugger::Debugger(const runner::Target& target, runner::Limits limits, const Prepared& prepared) {
  if (target.far) throw InputError("--gdb cannot follow --via; run it on the far side");
  std::string request;
  const runner::Onlooker recorder{
      [&](const runner::Step& step) { record(step, std::exchange(request, {})); },
      [&](std::string_view message) { request = message; }};
  limits.onlooker = &recorder;
  runner::Runner runner(target, limits);
  result_ = examine(runner, prepared);
}

void Debugger::record(const runner::Step& step, std::string_view request) {
  namespace fs = std::filesystem;
  auto recording = std::ranges::find(recordings_, step.program.folder,
                                     [](const Recording& each) { return each.program.folder; });
  if (recording == recordings_.end()) {
    recording = recordings_.emplace(recordings_.end());
    recording->program = step.program;
    fs::copy(step.program.folder, recording->copy.path(),
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  }
  if (request.empty()) return;
  const fs::path path = recording->copy.path() / kRequestsFile;
  std::ofstream file(path, std::ios::app | std::ios::binary);
  if (!(file << process::header_of(request) << request << std::flush))
    throw InputError("cannot write " + path.string() + "; set TMPDIR to a folder with more room");
  ++recording->requests;
}

void Debugger::start() const {
  // `examine` may ask a second worker something else, but it is the case that gets furthest.
  const Recording& recording = *std::ranges::max_element(recordings_, {}, &Recording::requests);
  const std::string folder = recording.copy.path();
  const auto words = [&](const std::vector<std::string>& texts) {
    std::string joined;
    for (const std::string& text : texts)
      joined += ' ' + runner::shell_word(with_folder_moved(text, recording.program.folder, folder));
    return joined;
  };
  // The variables are for the driver alone: gdb needs the user's HOME, and no preloaded library.
  std::vector<std::string> commands = {
      "set breakpoint pending on", "set cwd " + folder,
      "set exec-wrapper env" + words(recording.program.environment)};
  if (recording.requests > 0) {
    commands.push_back(fmt::format("set args {}<{}", process::kChannelDescriptor, kRequestsFile));
  } else {
    // A shell starts the compiler.
    commands.insert(commands.end(), {"set follow-fork-mode child",
                                     "set args" + words(recording.program.arguments)});
  }
  if (runs_at_once()) commands.emplace_back("run");

  std::string line =
      "SHELL=/bin/sh gdb -q " + runner::shell_word(recording.program.program.native());
  for (const std::string& command : commands) line += " -ex " + runner::shell_word(command);
  std::fflush(nullptr);
  const int status = std::system(line.c_str());
  if (WIFEXITED(status) && WEXITSTATUS(status) == kCommandNotFound)
    throw InputError("--gdb: gdb is not installed, or not in PATH");
}

}  // namespace clhunt::diagnosis
