#include "diagnosis/reproduce.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "diagnosis/examine.hpp"
#include "diagnosis/tuning.hpp"

namespace clhunt::diagnosis {
namespace {

runner::Result run_within(runner::Runner& runner, const Case& test, runner::Seconds limit,
                          bool only_build) {
  struct Restore {
    runner::Seconds& timeout;
    runner::Seconds usual;
    ~Restore() { timeout = usual; }
  };
  const Restore restore{runner.limits().timeout, std::exchange(runner.limits().timeout, limit)};
  return only_build ? runner.build(test) : runner.run(test);
}

// A simulator's time is spent in the driver: not in native code, nor compiling, nor waiting.
bool may_be_simulating(const runner::Result& result) {
  return result.outcome == Outcome::Hang && result.phase > Phase::Build &&
         (result.site == runner::Site::Driver || result.site == runner::Site::Unknown);
}

// Zero unless the oracle knows that the kernel ends.
runner::Seconds time_to_simulate(const Case& test, const Capabilities& device) {
  syntax::Frontend frontend;
  const oracle::Judgement judgement = oracle::judge(frontend, test, device);
  if (judgement.verdict != oracle::Verdict::Defined) return {};
  const runner::Seconds time = kSlowestStep * judgement.steps;
  return judgement.sample ? time * judgement.sample->all_groups / judgement.sample->groups : time;
}

runner::Result run_patiently(runner::Runner& runner, const Case& test, const Trial& trial) {
  const runner::Seconds limit = trial.short_limit.value_or(runner.limits().timeout);
  runner::Result result = run_within(runner, test, limit, trial.only_build);
  if (trial.short_limit || !may_be_simulating(result)) return result;
  const runner::Seconds needed = time_to_simulate(test, runner.target().device.capabilities);
  if (needed <= limit) return result;
  const runner::Seconds granted = std::min(needed, kMostLimitsForALongKernel * limit);
  result = run_within(runner, test, granted, trial.only_build);
  if (granted == needed || !may_be_simulating(result)) return result;
  return excused(
      result, Outcome::Unchecked,
      fmt::format("{}, but a simulator may need {:.0f}s for this kernel; raise --timeout",
                  result.title, std::ceil(needed.count())));
}

Reproduction repeat(const Trial& trial, const std::function<runner::Result()>& run_once) {
  const auto start = std::chrono::steady_clock::now();
  for (Reproduction seen;;) {
    const runner::Result result = run_once();
    const bool failed = trial.counts(result);
    if (seen.failures == 0) seen.result = result;
    ++seen.runs;
    seen.failures += failed ? 1 : 0;
    if (seen.runs >= trial.most_runs || seen.failures >= trial.enough_failures ||
        (trial.longest && std::chrono::steady_clock::now() - start >= *trial.longest) ||
        (failed && result.outcome == Outcome::Hang) ||
        !(ran_to_end(result.outcome) || is_failure(result.outcome))) {
      return seen;
    }
  }
}

}  // namespace

Reproduction reproduce(runner::Runner& runner, const Case& test, const Trial& trial) {
  return repeat(trial, [&] {
    if (trial.worker != Worker::Fresh) {
      runner::Result result = run_patiently(runner, test, trial);
      if (trial.worker == Worker::Same || !is_failure(result.outcome) || result.fresh_worker)
        return result;
    }
    runner.retire_worker();
    return run_patiently(runner, test, trial);
  });
}

Reproduction reproduce(runner::Runner& runner, const Prepared& prepared, Trial trial) {
  if (trial.worker == Worker::Same) {
    runner.retire_worker();
    if (is_risky(prepared)) trial.most_runs = 1;  // its launch never shares a worker
  }
  return repeat(trial, [&] { return examine(runner, prepared, trial.worker); });
}

Trial until_failure(std::optional<uint64_t> most_runs, std::optional<runner::Seconds> longest) {
  const uint64_t runs = most_runs.value_or(longest ? UINT64_MAX : 1);
  return {
      .most_runs = runs, .longest = longest, .worker = runs > 1 ? Worker::Same : Worker::Confirmed};
}

uint64_t runs_to_see(double rate, double missed, uint64_t most) {
  if (rate >= 1) return 1;
  if (rate <= 0) return most;
  return std::min(most, static_cast<uint64_t>(std::ceil(std::log(missed) / std::log1p(-rate))));
}

}  // namespace clhunt::diagnosis
