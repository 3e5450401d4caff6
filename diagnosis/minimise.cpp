#include "diagnosis/minimise.hpp"

#include <algorithm>

#include "diagnosis/answer_guard.hpp"
#include "diagnosis/interestingness.hpp"
#include "diagnosis/tuning.hpp"
#include "diagnosis/wrong_place.hpp"
#include "reducer/reducer.hpp"
#include "runner/merged_program.hpp"

namespace clhunt::diagnosis {
namespace {

// Whether the failure would be the kernel's own fault if the kernel were not defined.
bool rests_on_kernel(const runner::Result& failure) {
  return failure.phase > Phase::Build && failure.outcome != Outcome::Crash &&
         failure.outcome != Outcome::ApiError && !is_slow_compile(failure);
}

using Step = std::pair<Case, runner::Result>;

enum class Batching : uint8_t { Off, Untried, On };

class Minimiser {
 public:
  Minimiser(const Case& test, const runner::Target& target, const runner::Result& failure,
            const MinimiseOptions& options)
      : target_(target),
        failure_(failure),
        options_(options),
        interesting_(target, failure, options),
        best_{.test = test, .result = failure, .tokens_before = reducer::count_tokens(test)},
        trail_{{test, failure}} {
    if (options.matching == Matching::Strict && !failure.signature_tells_cause && test.is_kernel())
      guard_.emplace(test, target, failure, options);
  }

  Minimised run() {
    try {
      adapt_to_overheads();
      best_.finished = !is_reproducible() || reduce_on_one_bug();
    } catch (const runner::Interrupted&) {
      best_.finished = false;
    }
    best_.tokens_after = reducer::count_tokens(best_.test);
    best_.driver_runs = interesting_.runs();
    return std::move(best_);
  }

 private:
  void adapt_to_overheads() {
    const bool is_in_launch = failure_.phase == Phase::Launch || failure_.phase == Phase::Read;
    if (!is_in_launch || !best_.test.is_kernel() || !best_.test.earlier.empty()) return;
    // A wrong result leaves its worker alive, so the lab's warm one can serve the whole search.
    if (guard_ && failure_.outcome == Outcome::WrongResult)
      interesting_.trade_worker(guard_->plain_runner());
    const Overheads overheads = interesting_.measure_overheads(best_.test);
    if (failure_.outcome != Outcome::WrongResult && overheads.start >= kSlowWorkerStart)
      cost_of_failing_ = kCostOfEndingAWorker;
    // A first launch that compiles the whole program could pass for a hang.
    if (failure_.outcome != Outcome::Hang &&
        options_.in_batches.value_or(overheads.build >= kBuildWorthSharing))
      batching_ = Batching::Untried;
  }

  // A user's file can share a program only once the search has resolved its macros.
  bool is_batching() {
    if (batching_ == Batching::Untried && runner::can_share_program(best_.test, best_.test)) {
      const std::optional<runner::Result> failure = interesting_.failure_in_company(best_.test);
      batching_ = failure ? Batching::On : Batching::Off;
      if (failure) best_.result = *failure;
    }
    return batching_ == Batching::On;
  }

  // Measures the rate in fresh workers, and adapts the search to it.
  void adapt_to_misses(uint64_t failures, uint64_t runs) {
    batching_ = Batching::Off;
    const Reproduction fresh = interesting_.measure_rate(best_.test);
    best_.reproduction_rate =
        Reproduction{.failures = failures + fresh.failures, .runs = runs + fresh.runs}.rate();
    if (fresh.failures == fresh.runs) query_ = {};
    query_.most_runs = attempts_for(best_.reproduction_rate);
  }

  // Two failures in a row count as failing every time.
  bool is_reproducible() {
    if (is_batching()) return true;  // the caller saw it fail, and now it has again
    // If the input is slow, flakiness is left for the end of the first round to reveal.
    if (failure_.cpu_seconds > kSlowInputSeconds && failure_.outcome != Outcome::Hang) return true;
    const Reproduction seen = interesting_.ask(
        best_.test,
        {.worker = Worker::Same, .short_limit = true, .most_runs = 2, .enough_failures = 2});
    if (seen.failures > 0) best_.result = seen.result;  // a stored one holds no output
    if (seen.failures < seen.runs) adapt_to_misses(seen.failures, seen.runs);
    return best_.reproduction_rate > 0;
  }

  void adopt(const Case& test, const runner::Result& result, bool confirmed) {
    const bool is_new = test != best_.test;
    best_.test = test;
    best_.result = result;
    best_.confirmed = confirmed;
    trail_.erase(std::ranges::find(trail_, test, &Step::first), trail_.end());
    trail_.emplace_back(test, result);
    if (is_new && options_.on_best) options_.on_best(test);
  }

  // Ends the search early enough to confirm its result before the deadline.
  runner::Limits search_limits() const {
    using Clock = std::chrono::steady_clock;
    runner::Limits limits = options_.limits;
    const runner::Seconds one_run =
        failure_.outcome == Outcome::Hang ? limits.timeout : runner::Seconds(failure_.cpu_seconds);
    const double runs = guard_ ? kRunsToConfirmAndAsk : 3;
    const runner::Seconds reserve = std::min<runner::Seconds>(runner::Seconds(1) + runs * one_run,
                                                              (limits.deadline - Clock::now()) / 4);
    limits.deadline -=
        std::chrono::duration_cast<Clock::duration>(std::max(reserve, runner::Seconds(0)));
    return limits;
  }

  using Judge = std::function<bool(const Case&, const Reproduction&)>;

  // In as few programs as can be, until one candidate counts.
  std::vector<std::optional<bool>> ask_in_batches(std::span<const Case> candidates,
                                                  const Judge& counts) {
    std::vector<std::optional<bool>> answers(candidates.size());
    for (size_t first = 0; first < candidates.size(); ++first) {
      if (answers[first].has_value()) continue;
      std::vector<const Case*> batch = {&candidates[first]};
      for (size_t other = first + 1; other < candidates.size(); ++other) {
        if (!answers[other] && runner::can_share_program(candidates[first], candidates[other]))
          batch.push_back(&candidates[other]);
      }
      const std::vector<Reproduction> seen = interesting_.ask_together(batch);
      for (size_t index = 0; index < seen.size(); ++index) {
        answers[static_cast<size_t>(batch[index] - candidates.data())] =
            counts(*batch[index], seen[index]);
      }
      if (std::ranges::count(answers, std::optional(true)) > 0) break;
    }
    return answers;
  }

  reducer::Reduction search() {
    if (guard_) guard_->note_best(best_.test, best_.result);
    std::mutex mutex;
    std::vector<Step> failed;  // since the last best
    const Judge counts = [&](const Case& candidate, const Reproduction& seen) {
      if (seen.failures == 0 || (guard_ && !(guard_->keeps_call(candidate, seen.result) &&
                                             guard_->admits(candidate, best_.reproduction_rate))))
        return false;
      const std::scoped_lock lock(mutex);
      failed.emplace_back(candidate, seen.result);
      return true;
    };
    const auto still_fails = [&](const Case& candidate) {
      return counts(candidate, interesting_.ask(candidate, query_));
    };
    const reducer::Batches batches = {
        [&] { return is_batching(); },
        [&](std::span<const Case> candidates) { return ask_in_batches(candidates, counts); }};
    bool is_small_enough = false;
    const auto on_best = [&](const Case& test) {
      is_small_enough = options_.is_small_enough && options_.is_small_enough(test);
      adopt(test, std::ranges::find(failed, test, &Step::first)->second, false);
      failed.clear();
      if (guard_) guard_->note_best(test, best_.result);
    };
    reducer::Reduction reduction = reducer::reduce(
        Case(best_.test), still_fails,
        {.jobs = options_.jobs,
         .capabilities = capabilities_for(target_, failure_),
         .must_be_defined = rests_on_kernel(failure_),
         .cost_of_failing = cost_of_failing_,
         .batches = batches,
         .failing_place = first_wrong_place(best_.result),
         .should_stop =
             [&, limits = search_limits()] { return is_small_enough || limits.should_stop(); },
         .on_best = on_best});
    reduction.finished = reduction.finished || is_small_enough;
    return reduction;
  }

  bool confirm(const Case& test, uint64_t attempts) {
    const Reproduction seen = interesting_.ask(test, {.most_runs = attempts});
    if (seen.failures > 0) adopt(test, seen.result, true);
    return seen.failures > 0;
  }

  // Adopts the latest step that fails in a fresh worker, or else the first.
  void fall_back(const std::vector<Case>& steps, uint64_t attempts) {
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

  // Where workers are dear, the one that has just confirmed the best case serves again.
  bool fails_once_more() {
    const Worker worker = batching_ == Batching::On ? Worker::Same : Worker::Fresh;
    return interesting_.ask(best_.test, {.worker = worker}).failures > 0;
  }

  // True if the search's view of the failure holds in fresh workers. If not, corrects that view.
  bool settle(const std::vector<Case>& steps) {
    const bool is_flaky = query_.most_runs > 1;
    const uint64_t attempts = is_flaky ? 2 * query_.most_runs : 1;
    if (confirm(steps.back(), attempts)) {
      if (is_flaky || failure_.outcome == Outcome::Hang || fails_once_more()) return true;
      adapt_to_misses(1, 2);
    } else if (batching_ == Batching::On && interesting_.ask(steps.back(), query_).failures == 0) {
      // The failure came from another kernel of the program.
      batching_ = Batching::Off;
      fall_back(steps, attempts);
    } else if (!is_flaky && confirm(steps.back(), attempts_for(0.25))) {
      adapt_to_misses(1, 2);
    } else {
      // The failure came from what the worker had run before, or from the short limit.
      fall_back(steps, attempts);
      query_ = {.most_runs = query_.most_runs};
      batching_ = Batching::Off;
    }
    return false;
  }

  bool reduce_in_rounds() {
    for (int round = 0; round < kMostReductionRounds; ++round) {
      const reducer::Reduction reduction = search();
      if (settle(reduction.steps) || !reduction.finished) return reduction.finished;
    }
    return true;
  }

  // If the best case has lost the input's answers, goes back to the last step that has them.
  bool keeps_answers(AnswerGuard& guard) {
    const double rate = best_.reproduction_rate;
    best_.confirmed = false;
    if (runner::Runner& labs = guard.plain_runner(); !labs.is_warm())
      interesting_.trade_worker(labs);
    Answers answers = guard.answers_of(best_.test, rate);
    if (!guard.watch_differences(best_.test, answers, rate)) {
      best_.answers = std::move(answers);
      return best_.confirmed = true;
    }
    best_.watched = guard.watched();
    if (options_.on_other_failure) options_.on_other_failure(best_.test, best_.result);
    const std::vector<Step> steps = trail_;
    adopt(steps.front().first, steps.front().second, false);  // in case a stop comes now
    size_t good = 0;
    for (size_t bad = steps.size() - 1; good + 1 < bad;) {
      const size_t middle = (good + bad) / 2;
      (guard.admits(steps[middle].first, rate) ? good : bad) = middle;
    }
    trail_ = steps;
    adopt(steps[good].first, steps[good].second, false);
    return false;
  }

  // Asking once at the end costs far less than asking of each step, and is mostly enough.
  bool reduce_on_one_bug() {
    while (true) {
      const bool finished = reduce_in_rounds();
      if (!guard_ || !best_.confirmed || keeps_answers(*guard_)) return finished;
    }
  }

  const runner::Target& target_;
  const runner::Result& failure_;
  const MinimiseOptions& options_;
  InterestingnessTest interesting_;
  Query query_ = {.worker = Worker::Same, .short_limit = true};
  Batching batching_ = Batching::Off;
  double cost_of_failing_ = 1;
  Minimised best_;
  std::vector<Step> trail_;  // from the input to the best case
  std::optional<AnswerGuard> guard_;
};

}  // namespace

Minimised minimise(const Case& test, const runner::Target& target, const runner::Result& failure,
                   const MinimiseOptions& options) {
  return Minimiser(test, target, failure, options).run();
}

}  // namespace clhunt::diagnosis
