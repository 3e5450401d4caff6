#include <algorithm>

#include "campaign/fuzz/tasks.hpp"

namespace clhunt::campaign {

Task next_task(const Plan& plan, const Locked& shared) {
  if (shared->suspect_in_flight) return NoTask::NotYet;
  Schedule& schedule = shared->schedule;
  const Schedule::Time now = std::chrono::steady_clock::now();
  const std::vector<size_t> order = schedule.targets_by_need(now);
  const uint64_t wanted = plan.tests.value_or(UINT64_MAX);
  const uint64_t left =
      wanted - std::min(wanted, shared->recorder.records().tests() + shared->tests_in_flight);
  const bool is_busy =
      shared->tests_in_flight > 0 ||
      std::ranges::count(shared->book.findings(), FindingState::Reducing, &Finding::state) > 0;

  const auto fuzz = [&](size_t target) -> Task {
    FuzzTask task{target, shared->units.next(shared->recorder.name_of(target))};
    // The last tests are shared out, so that the jobs end together.
    const uint64_t share = left / static_cast<uint64_t>(2 * plan.jobs - 1);
    task.size = task.unit.tests.size();
    if (task.size == 0) task.size = std::clamp<uint64_t>(share, 1, schedule.unit_size(target, now));
    shared->tests_in_flight += task.size;
    shared->suspect_in_flight = task.unit.suspect;
    schedule.begin_fuzzing(target);
    return task;
  };

  // A suspect runs alone, so that what happens next can be put down to it.
  for (const size_t target : order) {
    if (left > 0 && shared->units.has_suspect(shared->recorder.name_of(target)))
      return is_busy ? NoTask::NotYet : fuzz(target);
  }
  for (const size_t target : order) {
    const Finding* next = shared->book.next_to_reduce(shared->recorder.name_of(target));
    if (plan.reduce && next != nullptr && (left == 0 || schedule.may_reduce(target))) {
      const runner::Seconds had(next->reducing_seconds);
      return ReduceTask{target, shared->book.claim(next->id), schedule.begin_turn(target, had)};
    }
    if (left > 0) return fuzz(target);
  }
  return is_busy || (left > 0 && schedule.has_live_target()) ? NoTask::NotYet : NoTask::NeverAgain;
}

}  // namespace clhunt::campaign
