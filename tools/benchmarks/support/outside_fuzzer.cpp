#include "tools/benchmarks/support/outside_fuzzer.hpp"

#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "runner/classify.hpp"
#include "runner/runner.hpp"
#include "runner/sandbox.hpp"
#include "syntax/frontend.hpp"
#include "testcase/load.hpp"
#include "testcase/stable_hash.hpp"
#include "testcase/words.hpp"
#include "tools/benchmarks/support/measuring.hpp"

namespace clhunt::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kKernelName = "kernel.cl";
// For the build and the launch together. Its kernels need not end, so a longer limit only slows it.
constexpr runner::Seconds kLaunchLimit{10};

// Seeds take turns at the modes of the CLSmith paper.
std::vector<std::string> mode_for(uint64_t seed) {
  const std::vector<std::vector<std::string>> modes = {
      {},
      {"--vectors"},
      {"--inter_thread_comm"},
      {"--atomics"},
      {"--atomic_reductions"},
      {"--vectors", "--inter_thread_comm", "--atomics", "--atomic_reductions"}};
  return modes[seed % modes.size()];
}

bool generate(const OutsideFuzzer& fuzzer, uint64_t seed, const fs::path& folder) {
  std::vector<std::string> arguments = mode_for(seed);
  arguments.insert(arguments.end(), {"--seed", std::to_string(seed), "-o", kKernelName});
  const process::Finished ran =
      process::run_to_end({fuzzer.generator, arguments, {}, folder}, runner::Limits().timeout);
  return ran.status && ran.status->succeeded();
}

// With its headers copied in.
Case loaded(const OutsideFuzzer& fuzzer, const fs::path& kernel) {
  return testcase::load_cases(kernel, {.options = "-I" + fuzzer.generator.parent_path().string()})
      .at(0)
      .test;
}

struct Launched {
  runner::Result result;
  std::string output;
};

Launched launch(const OutsideFuzzer& fuzzer, const runner::Target& target, const fs::path& kernel) {
  const std::string headers = fuzzer.generator.parent_path();
  if (target.only_builds()) return {runner::Runner(target).build(loaded(fuzzer, kernel))};

  const auto& device = std::get<runner::DriverDevice>(target.backend);
  const std::unique_ptr<runner::Sandbox> sandbox =
      runner::start_sandbox({{fuzzer.launcher, "-f", kernel, "-p", "0", "-d",
                              std::to_string(device.index), "-i", headers, "---debug"},
                             target.environment,
                             device},
                            target.far, {});
  runner::Ending ending = sandbox->await_ending(Phase::Launch, {.timeout = kLaunchLimit});
  const auto* died = std::get_if<runner::Died>(&ending.how);
  if (died == nullptr || died->status.signal != 0) return {runner::classify(ending)};
  if (died->status.succeeded()) return {{}, ending.out};
  if (!died->faults.empty()) return {runner::classify(ending)};
  const size_t refusal = ending.err.find("Error building program");
  if (refusal == std::string::npos) return {{.outcome = Outcome::Unsupported, .title = ending.err}};
  // The build log follows that line, which would give all rejections one signature.
  std::string_view log = std::string_view(ending.err).substr(refusal);
  testcase::take_line(log);
  ending.how = runner::protocol::CallFailed{"clBuildProgram", 0, runner::protocol::Blame::Source,
                                            std::string(log)};
  return {runner::classify(ending)};
}

bool clang_accepts(const OutsideFuzzer& fuzzer, const runner::Target& target,
                   const fs::path& kernel) {
  const Case test = loaded(fuzzer, kernel);
  return syntax::Frontend()
      .parse(test.source(), test.run().options, target.device.capabilities)
      .tree.has_value();
}

// Gives the outcome; nothing if no kernel was made, or the launcher refused it.
std::optional<Outcome> run_one(const OutsideFuzzer& fuzzer, const runner::Target& target,
                               uint64_t seed, OutsideRun& run) {
  const process::ScratchFolder folder;
  if (!generate(fuzzer, seed, folder.path())) return std::nullopt;
  const fs::path kernel = folder.path() / kKernelName;
  const auto [result, output] = launch(fuzzer, target, kernel);
  if (result.outcome == Outcome::Unsupported) return std::nullopt;
  if (!output.empty()) run.outputs[seed] = testcase::stable_hash(output);

  if (result.outcome == Outcome::BuildError && !clang_accepts(fuzzer, target, kernel)) {
    ++run.invalid_kernels;
    return result.outcome;
  }
  const bool is_new = is_failure(result.outcome) && result.outcome != Outcome::Hang &&
                      !run.findings.contains(result.signature);
  if (is_new && same_failure(result, launch(fuzzer, target, kernel).result))
    run.findings[result.signature] = "seed " + std::to_string(seed) + ": " + result.title;
  return result.outcome;
}

}  // namespace

OutsideRun run_outside_fuzzer(const OutsideFuzzer& fuzzer, const runner::Target& target,
                              uint64_t first_seed, double cpu_seconds) {
  OutsideRun run;
  for (uint64_t seed = first_seed; run.cpu_seconds < cpu_seconds; ++seed) {
    std::optional<Outcome> outcome;
    const double spent = cpu_seconds_of([&] { outcome = run_one(fuzzer, target, seed, run); });
    run.cpu_seconds += spent;
    if (outcome) ++run.tests;
    if (outcome == Outcome::Hang) run.timed_out_seconds += spent;
  }
  if (run.tests == 0)
    throw std::runtime_error("the outside fuzzer ran no test on " + target.label());
  return run;
}

}  // namespace clhunt::bench
