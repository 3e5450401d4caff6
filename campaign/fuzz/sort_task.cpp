#include "campaign/fuzz/tasks.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {

std::optional<Specimen> take_specimen(const Job& job, size_t failure) try {
  const Locked shared = job.shared();
  return Specimen{shared->book.failures()[failure], shared->book.read_case(failure)};
} catch (const InputError&) {
  return std::nullopt;  // reading the folder names the loss
}

void perform(Job& job, SortTask task) {
  const auto start = std::chrono::steady_clock::now();
  const std::string target = job.shared()->recorder.name_of(task.target);
  const size_t bugs_known = job.shared()->agenda.bugs_known_on(target);
  const std::optional<Specimen> before = take_specimen(job, task.failure);
  std::optional<Specimen> after = before;
  if (after) {
    const std::vector<Yardstick> bugs = likely_bugs(job.shared()->book, after->failure);
    sort_by_experiment(job.lab(task.target), bugs, *after);
  }

  const runner::Seconds spent = std::chrono::steady_clock::now() - start;
  const Locked shared = job.shared();
  if (before && after && after->failure.evidence.answers != before->failure.evidence.answers) {
    shared->book.update(task.failure, after->failure,
                        after->test == before->test ? std::nullopt : std::optional(after->test));
    shared->schedule.end_sorting(task.target, spent);
    shared->recorder.add(task.target,
                         {.job_seconds = spent.count(), .triage_seconds = spent.count()});
  }
  shared->agenda.note_sorted(task.failure, bugs_known);
  shared->agenda.give_back(task.failure);
}

}  // namespace clhunt::campaign
