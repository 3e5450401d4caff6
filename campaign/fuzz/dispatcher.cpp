#include "campaign/fuzz/dispatcher.hpp"

#include <algorithm>

namespace clhunt::campaign {
namespace {

constexpr int kTimeoutsToReduceAHang = 8;

Appetite appetite_needed(const Finding& finding) {
  if (is_slow_compile(finding.result)) return Appetite::All;
  const bool is_quick = finding.result.signature_tells_cause || !finding.cause.empty();
  return is_quick ? Appetite::Quick : Appetite::AllButSlowCompiles;
}

// A hang, or what one turn did not finish, unless other failures wait for its cause.
bool is_costly(const Finding& finding) {
  if (finding.result.outcome == Outcome::Hang) return true;
  const bool holds_others_up = !finding.result.signature_tells_cause && !finding.samples.empty();
  return finding.reductions_tried + finding.turns_cut_short > 0 && !holds_others_up;
}

}  // namespace

std::optional<ReduceTask> Dispatcher::reduce_task(size_t target, bool only_work_left,
                                                  Schedule::Time now) {
  const Appetite appetite = only_work_left ? Appetite::All : schedule_.appetite(target, now);
  const bool takes_costly =
      only_work_left || schedule_.is_closing(now) || schedule_.has_slack(target);
  const runner::Seconds for_a_hang = kTimeoutsToReduceAHang * plan_.limits.timeout;
  const bool takes_hang =
      only_work_left || schedule_.time_left(now).value_or(for_a_hang) >= for_a_hang;
  std::optional<Finding> finding = book_.claim(names_[target], [&](const Finding& waiting) {
    return appetite_needed(waiting) <= appetite && (takes_costly || !is_costly(waiting)) &&
           (takes_hang || waiting.result.outcome != Outcome::Hang);
  });
  if (!finding) return std::nullopt;
  schedule_.begin_work(target);
  const bool is_hang = finding->result.outcome == Outcome::Hang;
  return ReduceTask{target, std::move(*finding),
                    only_work_left || is_hang ? kLongestTurn : schedule_.turn(now)};
}

FuzzTask Dispatcher::fuzz_task(size_t target, uint64_t most_tests, Schedule::Time now) {
  FuzzTask task{.target = target,
                .unit = units_.next(names_[target]),
                .batch = tuners_[target].should_batch()};
  task.took_machine_down = units_.is_guilty(task.unit);
  task.size = task.unit.seeds.size();
  // The last tests are shared out, so that the jobs end together.
  const uint64_t share = most_tests / static_cast<uint64_t>(2 * plan_.jobs - 1);
  if (task.size == 0) task.size = std::clamp<uint64_t>(share, 1, schedule_.unit_size(target, now));
  tests_in_flight_ += task.size;
  suspect_in_flight_ = task.unit.suspect;
  schedule_.begin_work(target);
  return task;
}

Task Dispatcher::next_task(uint64_t tests_done, Schedule::Time now) {
  const uint64_t wanted = plan_.tests.value_or(UINT64_MAX);
  const uint64_t unpromised = wanted - std::min(wanted, tests_done + tests_in_flight_);
  const bool is_busy = tests_in_flight_ > 0 || book_.is_reducing();
  const std::vector<size_t> order = schedule_.targets_by_need(now);
  if (suspect_in_flight_) return NoTask::NotYet;

  // A suspect runs alone, so that what happens next can be put down to it.
  const auto suspected = std::ranges::find_if(
      order, [&](size_t target) { return units_.has_suspect(names_[target]); });
  if (suspected != order.end() && unpromised > 0)
    return is_busy ? Task(NoTask::NotYet) : fuzz_task(*suspected, unpromised, now);

  const bool reducing_comes_first = unpromised == 0 || schedule_.is_closing(now);
  for (const size_t target : order) {
    if (!plan_.reduce || (target != order.front() && !reducing_comes_first)) break;
    if (std::optional<ReduceTask> task = reduce_task(target, unpromised == 0, now))
      return std::move(*task);
  }
  if (unpromised > 0 && !order.empty()) return fuzz_task(order.front(), unpromised, now);
  const bool more_may_come = is_busy || (unpromised > 0 && schedule_.has_live_target());
  return more_may_come ? NoTask::NotYet : NoTask::NeverAgain;
}

void Dispatcher::end_fuzzing(const FuzzTask& task, runner::Seconds spent, size_t tests,
                             double driver_cpu_seconds) {
  if (tests > 0) tuners_[task.target].record(task.batch, tests, driver_cpu_seconds);
  schedule_.end_fuzzing(task.target, spent, tests);
  tests_in_flight_ -= task.size;
  suspect_in_flight_ = false;
}

}  // namespace clhunt::campaign
