#include "runner/compiler_command.hpp"

#include "runner/classify.hpp"
#include "runner/driver_messages.hpp"
#include "runner/option_rules.hpp"
#include "testcase/input_error.hpp"
#include "testcase/options.hpp"

namespace clhunt::runner {
namespace {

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

}  // namespace

bool takes_options(std::string_view command) {
  return command.find(kOptionsMark) != std::string_view::npos;
}

Prisoner compiler_for(const std::string& command, const KernelRun& program) {
  const std::vector<testcase::Option> options = testcase::split_options(program.options);
  ScratchFile input{std::string(kModuleName), program.module};
  if (program.module.empty()) {
    input = {std::string(kSourceName),
             (takes_options(command) ? "" : macro_definitions(options)) + program.source};
  }
  std::string line = substituted(substituted(command, "{}", input.name), "{out}", kModuleName);
  // The options reach the shell as arguments, so that it never parses them.
  Prisoner compiler{.command = {"/bin/sh", "-c", substituted(line, kOptionsMark, "\"$@\""), "sh"},
                    .files = {std::move(input)}};
  for (const testcase::Option& option : options)
    compiler.command.push_back(option.flag + option.value);
  return compiler;
}

Result await_compiler(Sandbox& sandbox, const std::string& command, const KernelRun& program,
                      const Limits& limits) {
  Ending ending = sandbox.await_ending(Phase::Build, limits);
  interpret_exit(ending, command);
  Result result = classify(ending);
  result.cpu_seconds = sandbox.cpu_used().count();

  const bool lost_language_version =
      !takes_options(command) && is_beyond_opencl_c_1(language_of(program.options));
  const Capabilities baseline = baseline_capabilities();
  const bool needs_more = !std::ranges::all_of(
      program.requirements, [&](const auto& name) { return baseline.has(name); });
  // With double or half, which it is not assumed to have, fmin(1, 1) has several overloads.
  const bool has_more_types = result.title.ends_with("is ambiguous");
  if (result.outcome == Outcome::BuildError &&
      (lost_language_version || needs_more || has_more_types)) {
    result.outcome = Outcome::Unsupported;  // a compiler cannot be asked what it supports
    result.signature.clear();
  }
  return result;
}

}  // namespace clhunt::runner
