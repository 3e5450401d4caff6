// Runs an offline compiler on each program, in a sandbox of its own. Nothing is launched.
#include <utility>

#include "runner/backend.hpp"
#include "runner/classify.hpp"
#include "runner/driver_messages.hpp"
#include "runner/option_rules.hpp"
#include "runner/sandbox.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"

namespace clhunt::runner {
namespace {

// The name is ours, so no file name of a user's ever reaches the shell.
constexpr std::string_view kSourceName = "kernel.cl";
constexpr std::string_view kOptionsMark = "{options}";
constexpr int kShellCannotRun = 126;
constexpr int kShellNotFound = 127;
constexpr int kShellSignalBase = 128;

std::string substituted(std::string text, std::string_view mark, std::string_view replacement) {
  for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += replacement.size()) {
    text.replace(at, mark.size(), replacement);
  }
  return text;
}

// For a command without {options}, the macros at least reach the compiler.
std::string macro_definitions(const std::vector<testcase::Option>& options) {
  std::string lines;
  for (const testcase::Option& option : options) {
    if (option.flag != "-D") continue;
    const size_t equals = option.value.find('=');
    const std::string body = equals == std::string::npos ? "1" : option.value.substr(equals + 1);
    lines += "#define " + option.value.substr(0, equals) + ' ' + body + '\n';
  }
  return lines;
}

// A compiler's exit is its answer, unless a fault came first.
void interpret_exit(Ending& ending, const std::string& command) {
  auto* died = std::get_if<Died>(&ending.how);
  if (died == nullptr || died->status.signal != 0) return;
  const int code = died->status.code;
  if (code == 0) {
    ending.how = protocol::Done{};
  } else if (!died->faults.empty()) {
    return;
  } else if (code == kShellCannotRun || code == kShellNotFound) {
    throw InputError("cannot run the compiler `" + command + "`: " + last_line(ending.err));
  } else if (code > kShellSignalBase && code < kShellSignalBase + SIGSYS) {
    died->status = {0, code - kShellSignalBase};
  } else {
    ending.how =
        protocol::CallFailed{"the compiler failed", 0, protocol::Blame::Source, ending.out};
  }
}

class CompilerBackend final : public Backend {
 public:
  CompilerBackend(std::string command, std::vector<std::string> environment)
      : command_(std::move(command)), environment_(std::move(environment)) {}

  Result build(const KernelRun& program, const Limits& limits) override {
    const std::vector<testcase::Option> options = testcase::split_options(program.options);
    const bool takes_options = command_.find(kOptionsMark) != std::string::npos;
    // The options reach the shell as arguments, so that it never parses them.
    const std::string line =
        substituted(substituted(command_, "{}", kSourceName), kOptionsMark, "\"$@\"");

    Sandbox sandbox;
    sandbox.add_file(kSourceName,
                     (takes_options ? "" : macro_definitions(options)) + program.source);
    std::vector<std::string> command = {"/bin/sh", "-c", line, "sh"};
    for (const testcase::Option& option : options) command.push_back(option.flag + option.value);
    sandbox.start(command, environment_);
    Ending ending = sandbox.await_ending(Phase::Build, limits);
    interpret_exit(ending, command_);

    Result result = classify(ending);
    result.cpu_seconds = sandbox.cpu_used().count();
    const bool lost_language_version =
        !takes_options && is_beyond_opencl_c_1(language_of(program.options));
    const Capabilities baseline = baseline_capabilities();
    const bool needs_more = !std::ranges::all_of(
        program.requirements, [&](const auto& name) { return baseline.has(name); });
    if (result.outcome == Outcome::BuildError && (lost_language_version || needs_more)) {
      result.outcome = Outcome::Unsupported;  // a compiler cannot be asked what it supports
      result.signature.clear();
    }
    holds_program_ = result.outcome == Outcome::Pass;
    log_ = result.log;
    return result;
  }

  bool holds_program() const override { return holds_program_; }
  Result launch(const KernelRun& /*test*/, const std::string& /*kernel*/,
                const Limits& /*limits*/) override {
    return {.phase = Phase::Build, .log = log_};
  }
  Result release(const Limits& /*limits*/) override { return {}; }
  bool is_fresh() const override { return true; }
  void retire() override {}

 private:
  std::string command_;
  std::vector<std::string> environment_;
  bool holds_program_ = false;
  std::string log_;
};

}  // namespace

std::unique_ptr<Backend> make_compiler_backend(const OfflineCompiler& compiler,
                                               const std::vector<std::string>& environment) {
  return std::make_unique<CompilerBackend>(compiler.command, environment);
}

}  // namespace clhunt::runner
