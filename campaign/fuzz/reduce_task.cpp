#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "diagnosis/examine.hpp"
#include "diagnosis/minimise.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

Case read_case(const std::filesystem::path& path) {
  return testcase::parse_case(testcase::read_file(path), path.native());
}

diagnosis::Minimised reduce(Job& job, const ReduceTask& task, const Case& test) {
  diagnosis::MinimiseOptions options{
      .limits = job.limits,
      .on_best = [&](const Case& best) { job.ledger.improve(task.finding, best); },
      .is_small_enough =
          [&](const Case& best) { return job.ledger.is_repeat(task.finding, best); }};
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
      finding.shared_with.push_back(job.ledger.name_of(other));
  }
}

// A short turn counts too if it got nowhere.
bool had_its_chance(const Job& job, const ReduceTask& task, const diagnosis::Minimised& minimised) {
  const bool is_stuck = minimised.tokens_after >= minimised.tokens_before;
  return minimised.finished ||
         (!job.limits.should_stop() && (task.turn >= kLongestTurn || is_stuck));
}

void triage_anew(Job& job, const ReduceTask& task, const std::vector<Failure>& unexplained) try {
  for (const Failure& failure : unexplained) {
    if (triage(job, task.target, failure) == Yield::Nothing) continue;
    std::filesystem::remove(
        unconfirmed_path(job.plan.folder, failure.target, failure.seed, task.finding.extension));
  }
} catch (const DeviceSilent&) {
  return;  // the next unit will notice too, and pause the target
}

}  // namespace

void perform(Job& job, ReduceTask task) {
  const auto start = std::chrono::steady_clock::now();
  Finding& finding = task.finding;
  const std::filesystem::path left_over = unconfirmed_best_path(job.plan.folder, finding);
  Case smallest;
  diagnosis::Minimised minimised;
  try {
    smallest = read_case(case_path(job.plan.folder, finding));
    minimised =
        reduce(job, task, std::filesystem::exists(left_over) ? read_case(left_over) : smallest);

  } catch (const std::logic_error& error) {
    // A fault in a reduction pass must not cost the rest of the night.
    return job.ledger.abandon_reduction(task, std::string("a bug in clhunt: ") + error.what());
  } catch (const InputError& error) {
    if (!smallest.source.empty()) throw;
    return job.ledger.abandon_reduction(task, error.what());
  }

  ++(had_its_chance(job, task, minimised) ? finding.reductions_tried : finding.turns_cut_short);
  // Progress that there was no time to confirm is where the next turn starts.
  if (minimised.confirmed || minimised.finished) std::filesystem::remove(left_over);
  if (minimised.confirmed) {
    smallest = std::move(minimised.test);
    diagnosis::require_float_rules(job.frontend, smallest, job.device(task.target));
    note_steps(smallest, oracle::judge(job.frontend, smallest, job.device(task.target)).steps);
    finding.result = minimised.result;
    finding.reduced = minimised.finished;
    finding.reproduction_rate = minimised.reproduction_rate;
  }
  try {
    if (finding.reduced && !job.ledger.is_repeat(finding, smallest))
      characterise(job, task.target, smallest, finding);
  } catch (const runner::Interrupted&) {
    finding.shared_with.clear();  // half a list would mislead
  }

  triage_anew(job, task,
              job.ledger.end_reduction(task.target, finding, smallest,
                                       std::chrono::steady_clock::now() - start));
}

}  // namespace clhunt::campaign
