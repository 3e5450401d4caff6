#include <algorithm>

#include "campaign/fuzz/tasks.hpp"

namespace clhunt::campaign {
namespace {

// Once no test is left to run, reducing need not share its time with fuzzing.
std::optional<size_t> next_for_a_turn(const Locked& shared, size_t target, bool is_finishing) {
  const std::string& name = shared->recorder.name_of(target);
  const bool has_spare_time = shared->schedule.may_reduce(target, tuning::kSpareReducingShare);
  const std::optional<size_t> next = shared->agenda.next_to_reduce(name);
  if (!next) return has_spare_time && !is_finishing ? shared->agenda.next_to_audit(name) : next;
  const bool has_time = shared->agenda.can_wait(shared->book.failures()[*next])
                            ? has_spare_time
                            : shared->schedule.may_reduce(target);
  return is_finishing || has_time ? next : std::nullopt;
}

std::optional<Task> work_on_failures(const Plan& plan, const Locked& shared, size_t target,
                                     bool is_finishing) {
  Agenda& agenda = shared->agenda;
  if (const auto failure = agenda.next_to_recheck(shared->recorder.versions_of(target))) {
    agenda.take(*failure);
    return RecheckTask{target, *failure};
  }
  if (const auto failure = agenda.next_to_sort(shared->recorder.name_of(target))) {
    agenda.take(*failure);
    return SortTask{target, *failure};
  }
  const auto failure = plan.reduce ? next_for_a_turn(shared, target, is_finishing) : std::nullopt;
  if (!failure) return std::nullopt;
  agenda.take(*failure);
  // On disk first, in case the turn takes the machine down.
  shared->book.set_in_turn(*failure);
  const runner::Seconds had(shared->book.failures()[*failure].reducing_seconds);
  return ReduceTask{target, *failure, shared->schedule.begin_turn(target, had)};
}

}  // namespace

Task next_task(const Plan& plan, const Locked& shared) {
  if (shared->suspect_in_flight) return NoTask::NotYet;
  Schedule& schedule = shared->schedule;
  const Schedule::Time now = std::chrono::steady_clock::now();
  const std::vector<size_t> order = schedule.targets_by_need(now);
  const uint64_t wanted = plan.tests.value_or(UINT64_MAX);
  const uint64_t left =
      wanted - std::min(wanted, shared->recorder.records().tests() + shared->tests_in_flight);
  const bool is_busy = shared->tests_in_flight > 0 || !shared->agenda.is_idle();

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
    if (std::optional<Task> task = work_on_failures(plan, shared, target, left == 0)) return *task;
    if (left > 0) return fuzz(target);
  }
  return is_busy || (left > 0 && schedule.has_live_target()) ? NoTask::NotYet : NoTask::NeverAgain;
}

}  // namespace clhunt::campaign
