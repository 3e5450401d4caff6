#include "corpus/replay.hpp"

#include <algorithm>
#include <cmath>

#include "corpus/records.hpp"

namespace clhunt::corpus {
namespace {

runner::Result examine_afresh(runner::Runner& runner, const diagnosis::Prepared& prepared) {
  runner.retire_worker();
  return diagnosis::examine(runner, prepared);
}

// Nothing for a failure that showed in every run.
std::optional<FailureRate> measure_rate(runner::Runner& runner, const diagnosis::Prepared& prepared,
                                        FailureRate seen) {
  constexpr uint32_t kEnoughFailures = 5;
  constexpr uint32_t kMostRuns = 40;
  for (; seen.failures < kEnoughFailures && seen.runs < kMostRuns; ++seen.runs) {
    if (is_failure(examine_afresh(runner, prepared).outcome)) ++seen.failures;
  }
  return seen.failures < seen.runs ? std::optional(seen) : std::nullopt;
}

// A compiler cannot be asked what it supports, so a refusal of a kernel with optional features
// passes for `unsupported`. A record that says otherwise knows better.
void blame_known_compiler(runner::Result& result, const runner::Target& target,
                          const std::optional<RecordedOutcome>& before) {
  const bool has_built =
      before && (ran_to_end(before->outcome) || before->outcome == Outcome::BuildError);
  if (target.only_builds() && has_built && result.outcome == Outcome::Unsupported &&
      result.phase == Phase::Build) {
    result.outcome = Outcome::BuildError;
    result.signature = name_of(result.outcome);
  }
}

}  // namespace

uint32_t runs_to_rule_out(const std::optional<FailureRate>& rate) {
  // Even a failure that has always shown may have been lucky.
  constexpr double kFewest = 12;
  constexpr double kMost = 400;
  constexpr double kMissed = 0.01;
  if (!rate) return kFewest;
  // The rate comes from few runs, so allow for the true one being half of it.
  const double chance = 0.5 * rate->failures / rate->runs;
  return static_cast<uint32_t>(
      std::clamp(std::ceil(std::log(kMissed) / std::log1p(-chance)), kFewest, kMost));
}

Replayed replay(runner::Runner& runner, const diagnosis::Prepared& prepared,
                const std::optional<RecordedOutcome>& before, Purpose purpose) {
  Replayed replayed{diagnosis::examine(runner, prepared)};
  runner::Result& result = replayed.result;
  const uint32_t runs = before && is_failure(before->outcome) ? runs_to_rule_out(before->rate) : 1;
  for (; ran_to_end(result.outcome) && replayed.runs < runs; ++replayed.runs)
    result = examine_afresh(runner, prepared);
  const bool failed_itself = is_failure(result.outcome);
  blame_known_compiler(result, runner.target(), before);
  replayed.now = as_recorded(runner.target(), result);

  const bool is_known = before && before->outcome == result.outcome;
  if (is_known) replayed.now.rate = before->rate;
  const bool is_news = !is_known || (!before->rate && replayed.runs > 1);
  if (purpose == Purpose::Record && failed_itself && is_news) {
    // Each further hang would cost the whole time limit.
    if (result.outcome != Outcome::Hang) {
      replayed.now.rate = measure_rate(runner, prepared, {1, replayed.runs});
    } else if (replayed.runs > 1) {
      replayed.now.rate = {1, replayed.runs};
    }
  }
  return replayed;
}

}  // namespace clhunt::corpus
