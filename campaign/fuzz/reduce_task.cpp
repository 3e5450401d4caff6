#include <fmt/core.h>

#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "campaign/store/damage.hpp"
#include "diagnosis/examine.hpp"
#include "diagnosis/minimise.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

bool is_repeat(Job& job, const ReduceTask& task, const Case& test) {
  const Traits traits = job.traits_of(task.target, test);
  return job.shared()->book.is_repeat(task.finding, test, traits);
}

diagnosis::Minimised reduce(Job& job, const ReduceTask& task, const Case& test) {
  diagnosis::MinimiseOptions options{
      .limits = job.limits,
      .on_best =
          [&](const Case& best) {
            testcase::write_file(unconfirmed_best_path(job.plan.folder, task.finding),
                                 testcase::format_case(best));
          },
      .is_small_enough = [&](const Case& best) { return is_repeat(job, task, best); }};
  options.limits.deadline =
      std::min(job.limits.deadline, std::chrono::steady_clock::now() +
                                        std::chrono::round<std::chrono::milliseconds>(task.turn));
  return diagnosis::minimise(test, job.plan.targets[task.target], task.finding.result, options);
}

void characterise(Job& job, size_t target, const Case& test, Finding& finding) {
  const auto runner_for = [&](size_t which) -> runner::Runner& {
    return job.runner_for(which, job.limits.timeout);
  };
  if (finding.reproduction_rate == 1.0) {
    const std::optional<Outcome> outcome =
        diagnosis::outcome_unoptimised(runner_for(target), diagnosis::unjudged(test));
    if (outcome && (ran_to_end(*outcome) || is_failure(*outcome)))
      finding.passes_unoptimised = ran_to_end(*outcome);
  }
  for (size_t other = 0; other < job.plan.targets.size(); ++other) {
    if (other != target &&
        diagnosis::examine(runner_for(other), diagnosis::unjudged(test)).outcome ==
            finding.result.outcome)
      finding.shared_with.push_back(job.shared()->recorder.name_of(other));
  }
}

// Gives the failures that the finding's cause turned out not to explain.
std::vector<Failure> give_back(Job& job, ReduceTask& task, const Case& smallest,
                               runner::Seconds spent) {
  const std::string id = task.finding.id;
  task.finding.reducing_seconds += spent.count();
  const Locked shared = job.shared();
  shared->schedule.end_turn(task.target, task.turn, spent);
  shared->recorder.add(task.target,
                       {.job_seconds = spent.count(), .reducing_seconds = spent.count()});
  FindingBook::Settled settled = shared->book.settle(
      task.finding, smallest, [&](const Case& test) { return job.traits_of(task.target, test); });
  if (!settled.finding) {
    shared->news.push_back(fmt::format("Reduced {}: it repeats an earlier finding", id));
  } else if (settled.finding->is_reduced()) {
    std::optional<KnownBugs>& corpus = shared->known;
    if (corpus &&
        corpus->remember(job.plan.targets[task.target], smallest, settled.finding->result))
      shared->book.mark_known(id);
    shared->news.push_back(fmt::format("Reduced {} to {} tokens", id, settled.finding->tokens));
  }
  return std::move(settled.unexplained);
}

void abandon(const Job& job, const ReduceTask& task, const std::string& reason) {
  const Locked shared = job.shared();
  shared->schedule.end_turn(task.target, task.turn, {});
  shared->book.abandon(task.finding.id);
  shared->news.push_back(fmt::format("Not reducing {}: {}", task.finding.id, reason));
}

void triage_anew(Job& job, const ReduceTask& task, const std::vector<Failure>& unexplained) try {
  for (const Failure& failure : unexplained) {
    if (triage(job, task.target, failure) == Yield::Nothing) continue;
    std::filesystem::remove(
        unconfirmed_path(job.plan.folder, failure.target, failure.name(), task.finding.extension));
  }
} catch (const DeviceSilent&) {
  return;  // the next unit will notice too, and pause the target
}

}  // namespace

void perform(Job& job, ReduceTask task) {
  const auto start = std::chrono::steady_clock::now();
  Finding& finding = task.finding;
  const Path left_over = unconfirmed_best_path(job.plan.folder, finding);
  Case smallest;
  diagnosis::Minimised minimised;
  try {
    smallest = read_stored_case(case_path(job.plan.folder, finding));
    minimised = reduce(job, task,
                       std::filesystem::exists(left_over) ? read_stored_case(left_over) : smallest);

  } catch (const std::logic_error& error) {
    // A fault in a reduction pass must not cost the rest of the night.
    return abandon(job, task, std::string("a bug in clhunt: ") + error.what());
  } catch (const InputError& error) {
    if (!smallest.source().empty()) throw;
    return abandon(job, task, error.what());
  }

  if (minimised.finished && !minimised.confirmed) ++finding.failed_turns;
  // Progress that there was no time to confirm is where the next turn starts.
  if (minimised.confirmed || minimised.finished) std::filesystem::remove(left_over);
  if (minimised.confirmed) {
    smallest = std::move(minimised.test);
    diagnosis::require_float_rules(job.frontend, smallest, job.device(task.target));
    note_steps(smallest, oracle::judge(job.frontend, smallest, job.device(task.target)).steps);
    finding.result = minimised.result;
    if (minimised.finished) finding.state = FindingState::Reduced;
    finding.reproduction_rate = minimised.reproduction_rate;
  }
  try {
    if (finding.is_reduced() && !is_repeat(job, task, smallest))
      characterise(job, task.target, smallest, finding);
  } catch (const runner::Interrupted&) {
    finding.shared_with.clear();  // half a list would mislead
  }

  triage_anew(job, task, give_back(job, task, smallest, std::chrono::steady_clock::now() - start));
}

}  // namespace clhunt::campaign
