#include "diagnosis/interestingness.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "diagnosis/tuning.hpp"
#include "runner/signature.hpp"

namespace clhunt::diagnosis {
namespace {

// A kernel that any driver gets right, and that is built as `test` is.
Case harmless_beside(const Case& test) {
  return {KernelRun{.source = "kernel void harmless(global int* out) { *out = 1; }\n",
                    .kernel = "harmless",
                    .options = test.run().options,
                    .route = test.run().route,
                    .launch = {{1}, {1}},
                    .arguments = {{"out", BufferArg{}}},
                    .expectations = {{"out", {Allowed::exactly(1)}}}}};
}

}  // namespace

uint64_t attempts_for(double rate) {
  return runs_to_see(rate, kMissedInAReduction, kMostRunsForARate);
}

Capabilities capabilities_for(const runner::Target& target, const runner::Result& failure) {
  // Of an offline compiler only the baseline is known. That matters if it rejects the source.
  const bool is_unknown = target.is_compiler() && failure.outcome != Outcome::BuildError;
  return is_unknown ? generic_capabilities() : target.device.capabilities;
}

bool InterestingnessTest::matches(const runner::Result& result) const {
  return result.outcome == failure_.outcome &&
         (options_.matching == Matching::Loose || runner::covers(signature_, result.signature));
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
  ++runs_;
  if (matches(result)) signature_ = result.signature;
  if (result.outcome == Outcome::Pass && !result.fresh_worker) {
    healthy_seconds_ = (healthy_seconds_.value_or(result.cpu_seconds) + result.cpu_seconds) / 2;
  }
  const bool was_cut_short = result.outcome == Outcome::Hang && query.short_limit;
  if (is_failure(result.outcome) && !matches(result) && !was_cut_short &&
      options_.on_other_failure && other_signatures_.insert(result.signature).second) {
    options_.on_other_failure(test, result);
  }
}

std::unique_ptr<runner::Runner> InterestingnessTest::take_runner() {
  if (idle_.empty()) return std::make_unique<runner::Runner>(target_, options_.limits);
  std::unique_ptr<runner::Runner> runner = std::move(idle_.back());
  idle_.pop_back();
  return runner;
}

Reproduction InterestingnessTest::run(const Case& test, Query query, Wanted wanted) {
  Trial trial{.most_runs = query.most_runs,
              .enough_failures = query.enough_failures,
              .worker = query.worker,
              .only_build = wanted == Wanted::TheFailure && failure_.phase == Phase::Build &&
                            options_.matching == Matching::Strict};
  trial.counts = [&](const runner::Result& result) {
    const std::scoped_lock lock(mutex_);
    learn_from(test, query, result);
    return wanted == Wanted::TheFailure ? matches(result) : result.outcome != Outcome::Pass;
  };
  std::unique_lock lock(mutex_);
  std::unique_ptr<runner::Runner> runner = take_runner();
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

void InterestingnessTest::trade_worker(runner::Runner& other) {
  const std::scoped_lock lock(mutex_);
  runner::Runner& own = *idle_.emplace_back(take_runner());
  std::swap(own, other);
  std::swap(own.limits(), other.limits());
}

Overheads InterestingnessTest::measure_overheads(const Case& test) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<runner::Runner> runner = take_runner();
  const Case harmless = harmless_beside(test);
  const bool was_warm = runner->is_warm();
  const runner::Seconds first(runner->build(harmless).cpu_seconds);
  const runner::Seconds second(was_warm ? first.count() : runner->build(harmless).cpu_seconds);
  idle_.push_back(std::move(runner));
  return {first - second, second};
}

std::vector<runner::Result> InterestingnessTest::run_together(std::span<const Case* const> tests) {
  std::unique_lock lock(mutex_);
  std::unique_ptr<runner::Runner> runner = take_runner();
  runner->limits().timeout = short_limit(false);
  const runner::Seconds launch_limit = short_limit(true);  // the build has warmed the worker
  const bool was_warm = runner->is_warm();
  lock.unlock();
  std::vector<runner::Result> results = runner->run_together(tests, launch_limit);
  runner->limits().timeout = options_.limits.timeout;
  lock.lock();
  idle_.push_back(std::move(runner));
  for (const runner::Result& result : results) {
    if (matches(result) && (was_warm || !failing_seconds_)) failing_seconds_ = result.cpu_seconds;
  }
  return results;
}

std::vector<Reproduction> InterestingnessTest::ask_together(std::span<const Case* const> tests) {
  const Query alone{.worker = Worker::Same, .short_limit = true};
  std::vector<Reproduction> answers;
  for (runner::Result& result : run_together(tests)) {
    const std::scoped_lock lock(mutex_);
    learn_from(*tests[answers.size()], alone, result);
    const bool failed = matches(result);
    answers.push_back({.result = std::move(result), .failures = failed ? 1U : 0U, .runs = 1});
  }
  if (!answers.empty()) return answers;
  for (const Case* test : tests) {
    if (answers.emplace_back(ask(*test, alone)).failures > 0) break;
  }
  return answers;
}

std::optional<runner::Result> InterestingnessTest::failure_in_company(const Case& test) {
  const Case harmless = harmless_beside(test);
  const std::vector<runner::Result> results = run_together(std::array{&harmless, &test});
  const std::scoped_lock lock(mutex_);
  if (results.size() < 2 || results[0].outcome != Outcome::Pass || !matches(results[1]))
    return std::nullopt;
  learn_from(test, {}, results[1]);
  return results[1];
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
