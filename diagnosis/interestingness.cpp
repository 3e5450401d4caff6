#include "diagnosis/interestingness.hpp"

#include <algorithm>

#include "diagnosis/tuning.hpp"

namespace clhunt::diagnosis {

uint64_t attempts_for(double rate) {
  return runs_to_see(rate, kMissedInAReduction, kMostRunsForARate);
}

Capabilities capabilities_for(const runner::Target& target, const runner::Result& failure) {
  // Of an offline compiler only the baseline is known. That matters if it rejects the source.
  const bool is_unknown = target.only_builds() && failure.outcome != Outcome::BuildError;
  return is_unknown ? generic_capabilities() : target.device.capabilities;
}

bool InterestingnessTest::matches(const runner::Result& result) const {
  return options_.matching == Matching::Loose ? result.outcome == failure_.outcome
                                              : runner::same_failure(result, failure_);
}

runner::Seconds InterestingnessTest::short_limit(bool is_warm) const {
  // A miscompiled candidate often spins, so this limit is a large part of a reduction's cost.
  double seconds =
      is_warm && failing_seconds_ ? 0.5 + 2 * *failing_seconds_ : 2 + 4 * failure_.cpu_seconds;
  if (failure_.outcome == Outcome::Hang) {
    // A slow compile shades into a healthy one, so its limit must stay well apart from both.
    const double least = is_slow_compile(failure_) ? options_.limits.timeout.count() / 3 : 1;
    seconds = std::max(least, 2 * healthy_seconds_.value_or(1.5));
  }
  return std::min(runner::Seconds(seconds), options_.limits.timeout);
}

void InterestingnessTest::learn_from(const Case& test, Query query, const runner::Result& result) {
  const std::scoped_lock lock(mutex_);
  ++runs_;
  if (result.outcome == Outcome::Pass && !result.fresh_worker) {
    healthy_seconds_ = (healthy_seconds_.value_or(result.cpu_seconds) + result.cpu_seconds) / 2;
  }
  const bool was_cut_short = result.outcome == Outcome::Hang && query.short_limit;
  if (is_failure(result.outcome) && !matches(result) && !was_cut_short &&
      options_.on_other_failure && other_signatures_.insert(result.signature).second) {
    options_.on_other_failure(test, result);
  }
}

Reproduction InterestingnessTest::run(const Case& test, Query query, Wanted wanted) {
  Trial trial{.most_runs = query.most_runs,
              .enough_failures = query.enough_failures,
              .worker = query.worker,
              .only_build = wanted == Wanted::TheFailure && failure_.phase == Phase::Build &&
                            options_.matching == Matching::Strict};
  trial.counts = [&](const runner::Result& result) {
    learn_from(test, query, result);
    return wanted == Wanted::TheFailure ? matches(result) : result.outcome != Outcome::Pass;
  };
  std::unique_lock lock(mutex_);
  if (idle_.empty()) idle_.push_back(std::make_unique<runner::Runner>(target_, options_.limits));
  std::unique_ptr<runner::Runner> runner = std::move(idle_.back());
  idle_.pop_back();
  // Earlier cases need a worker of their own, and a host program waits without using the processor.
  const bool is_warm = runner->is_warm() && query.worker == Worker::Same && query.most_runs == 1 &&
                       test.earlier.empty() && test.is_kernel();
  if (query.short_limit) trial.short_limit = short_limit(is_warm);
  lock.unlock();

  const auto start = std::chrono::steady_clock::now();
  Reproduction seen = reproduce(*runner, test, trial);
  const runner::Seconds took = std::chrono::steady_clock::now() - start;

  lock.lock();
  idle_.push_back(std::move(runner));
  if (is_warm && matches(seen.result)) failing_seconds_ = took.count();
  return seen;
}

Reproduction InterestingnessTest::measure_rate(const Case& test) {
  return ask(test, {.most_runs = kMostRunsForARate, .enough_failures = kFailuresForARate});
}

bool InterestingnessTest::passes(const Case& test, uint64_t times) {
  // The first run is warm, since most cases that are tried still fail.
  const Reproduction first =
      run(test, {Worker::Same, failure_.outcome == Outcome::Hang}, Wanted::AnythingButAPass);
  const Query rest{.most_runs = first.result.fresh_worker ? times - 1 : times};
  return first.failures == 0 && run(test, rest, Wanted::AnythingButAPass).failures == 0;
}

}  // namespace clhunt::diagnosis
