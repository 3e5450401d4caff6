#include "diagnosis/minimise.hpp"

#include <algorithm>

#include "diagnosis/prober.hpp"
#include "reducer/reducer.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr int kMostRounds = 3;
constexpr double kSlowRunSeconds = 4;
constexpr int kFailuresForRate = 5;
constexpr int kMostRunsForRate = 40;

// Whether the failure would be the kernel's own fault if the kernel were not defined.
bool rests_on_kernel(const runner::Result& failure) {
  return failure.phase > Phase::Build && failure.outcome != Outcome::Crash &&
         failure.outcome != Outcome::ApiError && !is_slow_compile(failure);
}

class Minimiser {
 public:
  Minimiser(const Case& test, const runner::Target& target, const runner::Result& failure,
            const MinimiseOptions& options)
      : target_(target),
        failure_(failure),
        options_(options),
        prober_(target, failure, options),
        best_{.test = test, .result = failure, .tokens_before = reducer::count_tokens(test)} {}

  Minimised run() {
    try {
      best_.finished = !is_reproducible() || reduce_in_rounds();
    } catch (const runner::Interrupted&) {
      best_.finished = false;
    }
    best_.tokens_after = reducer::count_tokens(best_.test);
    best_.driver_runs = prober_.runs();
    return std::move(best_);
  }

 private:
  // So many failures in a row count as failing every time. A hang is too slow to repeat.
  int sure_runs() const { return failure_.outcome == Outcome::Hang ? 1 : 2; }

  // Measures the rate in fresh workers, and adapts the probing to it.
  void adapt_to_misses(Tally so_far) {
    const Tally fresh =
        prober_.measure(best_.test, {.fresh_worker = true}, kFailuresForRate, kMostRunsForRate);
    best_.reproduction_rate =
        Tally{so_far.failures + fresh.failures, so_far.runs + fresh.runs}.rate();
    if (fresh.failures == fresh.runs) probing_ = {.fresh_worker = true};
    probing_.attempts = attempts_for(best_.reproduction_rate);
  }

  bool is_reproducible() {
    // If the input is slow, flakiness is left for the end of the first round to reveal.
    const int runs = failure_.cpu_seconds > kSlowRunSeconds && failure_.outcome != Outcome::Hang
                         ? 0
                         : sure_runs();
    const Tally tally = prober_.measure(best_.test, probing_, runs, runs);
    if (tally.failures < tally.runs) adapt_to_misses(tally);
    return best_.reproduction_rate > 0;
  }

  void adopt(const Case& test, const runner::Result& result, bool confirmed) {
    const bool is_new = test != best_.test;
    best_.test = test;
    best_.result = result;
    best_.confirmed = confirmed;
    if (is_new && options_.on_best) options_.on_best(test);
  }

  // Ends the search early enough to confirm its result before the deadline.
  runner::Limits search_limits() const {
    using Clock = std::chrono::steady_clock;
    runner::Limits limits = options_.limits;
    const runner::Seconds one_run =
        failure_.outcome == Outcome::Hang ? limits.timeout : runner::Seconds(failure_.cpu_seconds);
    const runner::Seconds reserve = std::min<runner::Seconds>(runner::Seconds(1) + 3 * one_run,
                                                              (limits.deadline - Clock::now()) / 4);
    limits.deadline -=
        std::chrono::duration_cast<Clock::duration>(std::max(reserve, runner::Seconds(0)));
    return limits;
  }

  reducer::Reduction search() {
    bool is_small_enough = false;
    std::mutex mutex;
    std::vector<std::pair<Case, runner::Result>> failed;  // since the last best
    const auto still_fails = [&](const Case& candidate) {
      std::optional<runner::Result> result = prober_.probe(candidate, probing_);
      const std::scoped_lock lock(mutex);
      if (result) failed.emplace_back(candidate, std::move(*result));
      return result.has_value();
    };
    const auto on_best = [&](const Case& test) {
      adopt(test, std::ranges::find(failed, test, &std::pair<Case, runner::Result>::first)->second,
            false);
      failed.clear();
      is_small_enough = options_.is_small_enough && options_.is_small_enough(test);
    };
    reducer::Reduction reduction = reducer::reduce(
        Case(best_.test), still_fails,
        {.jobs = options_.jobs,
         .capabilities = capabilities_for(target_, failure_),
         .must_be_defined = rests_on_kernel(failure_),
         .should_stop =
             [&, limits = search_limits()] { return is_small_enough || limits.should_stop(); },
         .on_best = on_best});
    reduction.finished = reduction.finished || is_small_enough;
    return reduction;
  }

  bool confirm(const Case& test, int attempts) {
    const auto result = prober_.probe(test, {.fresh_worker = true, .attempts = attempts});
    if (result) adopt(test, *result, true);
    return result.has_value();
  }

  // Adopts the latest step that fails in a fresh worker, or else the first.
  void fall_back(const std::vector<Case>& steps, int attempts) {
    adopt(steps.front(), failure_, false);
    for (size_t low = 0, high = steps.size() - 1; low < high;) {
      const size_t middle = (low + high) / 2;
      if (confirm(steps[middle], attempts)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
  }

  // True if the search's view of the failure holds in fresh workers. If not, corrects that view.
  bool settle(const std::vector<Case>& steps) {
    const bool is_flaky = probing_.attempts > 1;
    if (confirm(steps.back(), is_flaky ? 2 * probing_.attempts : 1)) {
      if (is_flaky) return true;
      const Tally more =
          prober_.measure(best_.test, {.fresh_worker = true}, sure_runs() - 1, sure_runs() - 1);
      if (more.failures == more.runs) return true;
      adapt_to_misses({1, 2});
    } else if (!is_flaky && confirm(steps.back(), attempts_for(0.25))) {
      adapt_to_misses({1, 2});
    } else {
      // The failure came from what the worker had run before, or from the short limit.
      fall_back(steps, is_flaky ? 2 * probing_.attempts : 1);
      probing_.fresh_worker = true;
      probing_.short_limit = false;
    }
    return false;
  }

  bool reduce_in_rounds() {
    for (int round = 0; round < kMostRounds; ++round) {
      const reducer::Reduction reduction = search();
      if (settle(reduction.steps) || !reduction.finished) return reduction.finished;
    }
    return true;
  }

  const runner::Target& target_;
  const runner::Result& failure_;
  const MinimiseOptions& options_;
  Prober prober_;
  Probing probing_ = {.short_limit = true};
  Minimised best_;
};

}  // namespace

Minimised minimise(const Case& test, const runner::Target& target, const runner::Result& failure,
                   const MinimiseOptions& options) {
  return Minimiser(test, target, failure, options).run();
}

}  // namespace clhunt::diagnosis
