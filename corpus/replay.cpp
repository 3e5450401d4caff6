#include "corpus/replay.hpp"

#include <algorithm>

#include "corpus/recording.hpp"
#include "diagnosis/tuning.hpp"
#include "runner/identity.hpp"

namespace clhunt::corpus {
namespace {

// How many runs in a row must pass before a failure of this rate counts as gone.
uint64_t runs_to_rule_out(const std::optional<FailureRate>& rate) {
  // The rate comes from few runs, so allow for the true one being half of it.
  const double chance = rate ? 0.5 * rate->failures / rate->runs : 1;
  return std::max(
      diagnosis::kFewestRunsToRuleOut,
      diagnosis::runs_to_see(chance, diagnosis::kMissedInACorpus, diagnosis::kMostRunsToRuleOut));
}

// For a failure that has shown in the last of `replayed.runs`. Nothing if it shows in every run.
std::optional<FailureRate> measure_rate(runner::Runner& runner, const diagnosis::Prepared& prepared,
                                        const Replayed& replayed) {
  FailureRate seen{1, replayed.runs};
  // Each further hang would cost the whole time limit.
  if (replayed.result.outcome != Outcome::Hang && seen.runs < diagnosis::kMostRunsForARate) {
    const diagnosis::Reproduction more =
        diagnosis::reproduce(runner, prepared,
                             {.most_runs = diagnosis::kMostRunsForARate - seen.runs,
                              .enough_failures = diagnosis::kFailuresForARate - 1});
    seen.failures += static_cast<uint32_t>(more.failures);
    seen.runs += static_cast<uint32_t>(more.runs);
  }
  return seen.failures < seen.runs ? std::optional(seen) : std::nullopt;
}

// A compiler cannot be asked what it supports, so a refusal of a kernel with optional features
// passes for `unsupported`. A record that says otherwise knows better.
void blame_known_compiler(runner::Result& result, const runner::Target& target,
                          const std::optional<RecordedOutcome>& before) {
  const bool has_built =
      before && (ran_to_end(before->outcome) || before->outcome == Outcome::BuildError);
  if (target.is_compiler() && has_built && result.outcome == Outcome::Unsupported &&
      result.phase == Phase::Build) {
    result.outcome = Outcome::BuildError;
    result.signature = name_of(result.outcome);
  }
}

}  // namespace

RecordedOutcome as_recorded(const runner::Target& target, const runner::Result& result) {
  return {.driver = runner::identity_of(target).text(),
          .version = target.version,
          .outcome = result.outcome,
          .signature = result.signature,
          .hardware = runner::stable_name(target.hardware()),
          .compared = result.outcome == Outcome::Pass && target.runs_kernels()};
}

std::optional<RecordedOutcome> baseline_for(const Case& test, const runner::Target& target) {
  const RecordedOutcome key = as_recorded(target, {});
  return find_baseline(test, key.driver, key.version, key.hardware);
}

Replayed replay(runner::Runner& runner, const diagnosis::Prepared& prepared,
                const std::optional<RecordedOutcome>& before, Purpose purpose) {
  Replayed replayed{diagnosis::examine(runner, prepared)};
  runner::Result& result = replayed.result;
  if (ran_to_end(result.outcome) && before && is_failure(before->outcome)) {
    diagnosis::Reproduction again =
        diagnosis::reproduce(runner, prepared, {.most_runs = runs_to_rule_out(before->rate) - 1});
    result = std::move(again.result);
    replayed.runs += static_cast<uint32_t>(again.runs);
  }
  const bool failed_itself = is_failure(result.outcome);
  blame_known_compiler(result, runner.target(), before);
  replayed.now = as_recorded(runner.target(), result);

  const bool is_known = before && before->outcome == result.outcome;
  if (is_known) replayed.now.rate = before->rate;
  const bool is_news = !is_known || (!before->rate && replayed.runs > 1);
  if (purpose == Purpose::Record && failed_itself && is_news)
    replayed.now.rate = measure_rate(runner, prepared, replayed);
  return replayed;
}

}  // namespace clhunt::corpus
