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

constexpr std::string_view kOptimiserOff = "-cl-opt-disable";

Case read_case(const std::filesystem::path& path) {
  return corpus::parse_case(corpus::read_file(path), path.native());
}

// Ends a reduction whose finding has been given back as a repeat.
struct Repeat : std::exception {
  explicit Repeat(std::vector<Failure> handed_back) : unexplained(std::move(handed_back)) {}
  std::vector<Failure> unexplained;
};

// Throws Repeat.
Minimised reduce(Job& job, const ReduceTask& task, const Case& test) {
  const auto end_if_repeat = [&, start = std::chrono::steady_clock::now()](const Case& best) {
    if (auto unexplained = job.ledger.end_reduction_if_repeat(
            task, best, std::chrono::steady_clock::now() - start))
      throw Repeat(std::move(*unexplained));
  };
  end_if_repeat(test);
  MinimiseOptions options{.limits = job.limits, .on_best = [&](const Case& best) {
                            job.ledger.improve(task.finding, best);
                            end_if_repeat(best);
                          }};
  options.limits.deadline =
      std::min(job.limits.deadline, std::chrono::steady_clock::now() +
                                        std::chrono::round<std::chrono::milliseconds>(task.turn));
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
  Minimised minimised;
  try {
    smallest = read_case(case_path(job.plan.folder, finding));
    minimised =
        reduce(job, task, std::filesystem::exists(left_over) ? read_case(left_over) : smallest);
  } catch (const Repeat& repeat) {
    return triage_anew(job, task, repeat.unexplained);
  } catch (const std::logic_error& error) {
    // A fault in a reduction pass must not cost the rest of the night.
    return job.ledger.abandon_reduction(task, std::string("a bug in clhunt: ") + error.what());
  } catch (const InputError& error) {
    if (!smallest.source.empty()) throw;
    return job.ledger.abandon_reduction(task, error.what());
  }

  const bool had_whole_turn =
      minimised.finished || (task.turn >= kLongestTurn && !job.limits.should_stop());
  ++(had_whole_turn ? finding.reductions_tried : finding.turns_cut_short);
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

  triage_anew(job, task,
              job.ledger.end_reduction(task.target, finding, smallest,
                                       std::chrono::steady_clock::now() - start));
}

}  // namespace clhunt::campaign
