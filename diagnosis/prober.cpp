#include "diagnosis/prober.hpp"

#include <algorithm>
#include <cmath>

#include "testcase/api/text.hpp"

namespace clhunt::diagnosis {
namespace {

// The others need a worker of their own, or wait without using the processor.
bool is_plain_kernel(const Case& test) { return test.earlier.empty() && !api::is_api_case(test); }

}  // namespace

int attempts_for(double rate) {
  constexpr double kMissed = 0.05;
  constexpr double kMostAttempts = 40;
  if (rate >= 1) return 1;
  return static_cast<int>(
      std::min(kMostAttempts, std::ceil(std::log(kMissed) / std::log1p(-std::max(rate, 0.01)))));
}

Capabilities capabilities_for(const runner::Target& target, const runner::Result& failure) {
  // Of an offline compiler only the baseline is known. That matters if it rejects the source.
  const bool is_unknown = target.only_builds() && failure.outcome != Outcome::BuildError;
  return is_unknown ? generic_capabilities() : target.device.capabilities;
}

bool Prober::matches(const runner::Result& result) const {
  return options_.matching == Matching::Loose ? result.outcome == failure_.outcome
                                              : runner::same_failure(result, failure_);
}

runner::Seconds Prober::short_limit(bool is_warm) const {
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

runner::Result Prober::run(const Case& test, Probing how, bool only_build) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) idle_.push_back(std::make_unique<runner::Runner>(target_, options_.limits));
  std::unique_ptr<runner::Runner> runner = std::move(idle_.back());
  idle_.pop_back();
  const bool is_warm = runner->is_warm() && !how.fresh_worker && is_plain_kernel(test);
  runner->limits().timeout = how.short_limit ? short_limit(is_warm) : options_.limits.timeout;
  lock.unlock();

  if (how.fresh_worker) runner->retire_worker();
  const auto start = std::chrono::steady_clock::now();
  runner::Result result = only_build ? runner->build(test) : runner->run(test);
  const runner::Seconds took = std::chrono::steady_clock::now() - start;

  lock.lock();
  idle_.push_back(std::move(runner));
  ++runs_;
  if (result.outcome == Outcome::Pass && !result.fresh_worker) {
    healthy_seconds_ = (healthy_seconds_.value_or(result.cpu_seconds) + result.cpu_seconds) / 2;
  }
  if (is_warm && matches(result)) failing_seconds_ = took.count();
  const bool was_cut_short = result.outcome == Outcome::Hang && how.short_limit;
  if (is_failure(result.outcome) && !matches(result) && !was_cut_short &&
      options_.on_other_failure && other_signatures_.insert(result.signature).second) {
    options_.on_other_failure(test, result);
  }
  return result;
}

std::optional<runner::Result> Prober::probe(const Case& test, Probing how) {
  const bool only_build = failure_.phase == Phase::Build && options_.matching == Matching::Strict;
  for (int attempt = 0; attempt < how.attempts; ++attempt) {
    runner::Result result = run(test, how, only_build);
    if (matches(result)) return result;
    if (result.outcome == Outcome::Invalid || result.outcome == Outcome::Unsupported) break;
  }
  return {};
}

Tally Prober::measure(const Case& test, Probing how, int enough, int most) {
  Tally tally;
  for (; tally.failures < enough && tally.runs < most; ++tally.runs) {
    if (probe(test, how)) ++tally.failures;
  }
  return tally;
}

bool Prober::passes(const Case& test, int times) {
  // The first run is warm, since most cases that are tried still fail.
  for (int attempt = 0; attempt <= times; ++attempt) {
    const Probing how = {.fresh_worker = attempt > 0,
                         .short_limit = attempt == 0 && failure_.outcome == Outcome::Hang};
    const runner::Result result = run(test, how, false);
    if (result.outcome != Outcome::Pass) return false;
    if (attempt == 0 && result.fresh_worker) ++attempt;
  }
  return true;
}

}  // namespace clhunt::diagnosis
