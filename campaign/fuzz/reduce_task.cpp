#include "campaign/examine/examine.hpp"
#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "campaign/minimise/minimise.hpp"
#include "corpus/api/text.hpp"
#include "corpus/case_text.hpp"
#include "corpus/files.hpp"
#include "corpus/input_error.hpp"

namespace clhunt::campaign {
namespace {

// One stubborn case must not hold up the others. It gets a second turn later.
constexpr std::chrono::minutes kLongestReduction{3};
constexpr std::string_view kOptimiserOff = "-cl-opt-disable";

Case read_case(const std::filesystem::path& path) {
  return corpus::parse_case(corpus::read_file(path), path.native());
}

Minimised reduce(Job& job, const ReduceTask& task, const Case& test) {
  MinimiseOptions options{.limits = job.limits, .on_best = [&](const Case& best) {
                            job.ledger.improve(task.finding, best);
                          }};
  options.limits.deadline =
      std::min(job.limits.deadline, std::chrono::steady_clock::now() + kLongestReduction);
  return minimise(test, job.plan.targets[task.target], task.finding.result, options);
}

Outcome outcome_of(Job& job, size_t target, const Case& test) {
  return examine(job.runner_for(target, job.limits.timeout), unjudged(test)).outcome;
}

// Nothing where the answer would mean nothing.
std::optional<bool> passes_unoptimised(Job& job, size_t target, Case test) {
  const auto* compiler = std::get_if<runner::OfflineCompiler>(&job.plan.targets[target].backend);
  if (compiler != nullptr && compiler->command.find("{options}") == std::string::npos)
    return std::nullopt;
  if (test.options.find(kOptimiserOff) != std::string::npos) return false;
  test.options += (test.options.empty() ? "" : " ") + std::string(kOptimiserOff);
  const Outcome outcome = outcome_of(job, target, test);
  return outcome == Outcome::Pass || is_failure(outcome) ? std::optional(outcome == Outcome::Pass)
                                                         : std::nullopt;
}

void characterise(Job& job, size_t target, const Case& test, Finding& finding) {
  if (finding.reproduction_rate == 1.0 && !api::is_api_case(test))
    finding.passes_unoptimised = passes_unoptimised(job, target, test);
  for (size_t other = 0; other < job.plan.targets.size(); ++other) {
    if (other == target) continue;
    if (outcome_of(job, other, test) == finding.result.outcome)
      finding.shared_with.push_back(job.ledger.name_of(other));
  }
}

}  // namespace

void perform(Job& job, ReduceTask task) {
  const auto start = std::chrono::steady_clock::now();
  Finding& finding = task.finding;
  const std::filesystem::path left_over = unconfirmed_best_path(job.plan.folder, finding);
  Case smallest;
  Minimised minimised;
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

  // A reduction that the campaign's end cut short has not had its turn.
  if (!job.limits.should_stop()) ++finding.reductions_tried;
  // Progress that there was no time to confirm is where the next turn starts.
  if (minimised.confirmed || minimised.finished) std::filesystem::remove(left_over);
  if (minimised.confirmed) {
    smallest = std::move(minimised.test);
    require_float_rules(job.frontend, smallest, job.device(task.target));
    note_steps(smallest, oracle::judge(job.frontend, smallest, job.device(task.target)).steps);
    finding.result = minimised.result;
    finding.reduced = minimised.finished;
    finding.reproduction_rate = minimised.reproduction_rate;
  }
  try {
    if (finding.reduced) characterise(job, task.target, smallest, finding);
  } catch (const runner::Interrupted&) {
    finding.shared_with.clear();  // half a list would mislead
  }

  const std::vector<Failure> unexplained = job.ledger.end_reduction(
      task.target, finding, smallest, std::chrono::steady_clock::now() - start);
  try {
    for (const Failure& failure : unexplained) {
      if (triage(job, task.target, failure) == Yield::Nothing) continue;
      std::filesystem::remove(
          unconfirmed_path(job.plan.folder, failure.target, failure.seed, finding.extension));
    }
  } catch (const DeviceSilent&) {
    return;  // the next unit will notice too, and pause the target
  }
}

}  // namespace clhunt::campaign
