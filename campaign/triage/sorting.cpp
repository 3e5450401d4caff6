#include "campaign/triage/sorting.hpp"

#include <algorithm>

#include "campaign/model/tuning.hpp"
#include "campaign/triage/traits.hpp"
#include "diagnosis/experiments/assessment.hpp"
#include "diagnosis/experiments/inquiry.hpp"
#include "diagnosis/experiments/variants.hpp"
#include "reducer/reducer.hpp"
#include "testcase/api/text.hpp"

namespace clhunt::campaign {
namespace {

using diagnosis::Experiment;

// Says whether the specimen still fails with the cure on, and then has it on.
bool pursue_with(diagnosis::Lab& lab, const Experiment& cure, Specimen& specimen) {
  auto changed = with_change(lab.frontend(), specimen.subject(), cure, lab.target());
  auto* subject = std::get_if<diagnosis::Subject>(&changed);
  if (subject == nullptr) return false;
  const runner::Result result = lab.rerun(*subject, specimen.failure.result());
  if (!diagnosis::shows_same_symptom(result, specimen.failure.result())) return false;
  specimen.test = std::move(subject->test);
  specimen.failure.switches = std::move(subject->switches);
  describe(lab, specimen, result);
  return true;
}

}  // namespace

void describe(diagnosis::Lab& lab, Specimen& specimen, const runner::Result& result) {
  const Capabilities& device = lab.target().device.capabilities;
  Failure& failure = specimen.failure;
  failure.evidence = diagnosis::assess(lab.frontend(), specimen.test, result, device);
  failure.evidence.result.outputs.clear();
  failure.traits = traits_of(lab.frontend(), specimen.test, device);
  const bool is_small = failure.is_reduced() || !failure.evidence.call.empty();
  failure.cause = is_small ? cause_of(failure.traits) : Traits{};
  failure.tokens = reducer::count_tokens(specimen.test);
  failure.extension = api::extension_of(specimen.test);
}

std::vector<Yardstick> likely_bugs(const FindingBook& book, const Failure& failure) {
  std::vector<Yardstick> bugs;
  for (const size_t index : book.grouping().yardsticks(failure.target)) {
    const Failure& known = book.failures()[index];
    const bool is_same_call =
        !known.evidence.call.empty() && known.evidence.call == failure.evidence.call;
    if (known.evidence.is_complete && !book.failures()[book.grouping()[index].lead].fix &&
        diagnosis::shows_same_symptom(known.result(), failure.result()) &&
        (is_same_call || std::ranges::includes(failure.traits, known.cause)))
      bugs.push_back({known.evidence, known.cause});
  }
  std::ranges::stable_sort(bugs, std::greater(), [](const Yardstick& bug) {
    return std::pair(!bug.evidence.call.empty(), bug.cause.size());
  });
  return bugs;
}

const Experiment* detour_round(const diagnosis::Evidence& bug) {
  using Kind = Experiment::Kind;
  const Experiment* cure = bug.is_complete ? bug.narrowest_cure() : nullptr;
  if (cure == nullptr) return nullptr;
  if (cure->kind == Kind::Switch || cure->kind == Kind::Rewrite) return cure;
  if (cure->kind != Kind::Pass) return nullptr;
  // Later passes may rely on a disabled one, so a failure without it would be nobody's bug.
  const auto by_switch = std::ranges::find_if(bug.answers, [](const diagnosis::Observed& seen) {
    return seen.experiment.kind == Kind::Switch && seen.answer == diagnosis::Answer::Cures;
  });
  return by_switch == bug.answers.end() ? nullptr : &by_switch->experiment;
}

void sort_by_experiment(diagnosis::Lab& lab, const std::vector<Yardstick>& bugs,
                        Specimen& specimen) {
  Failure& failure = specimen.failure;
  if (failure.result().signature_tells_cause) return;
  for (std::vector<Experiment> cures_on;;) {
    const diagnosis::Subject subject = specimen.subject();
    diagnosis::Inquiry inquiry{lab, subject, failure.evidence,
                               failure.reproduction_rate.value_or(1)};
    const Experiment* spent = nullptr;
    for (const Yardstick& bug : bugs) {
      if (inquiry.compare_with(bug.evidence) == diagnosis::Likeness::Same) return;
      // A rewrite of all loops, say, would leave the reducer more to undo than it is worth.
      const Experiment* cure = detour_round(bug.evidence);
      if (spent == nullptr && cure != nullptr &&
          (cure->sets_variable() || !cure->builtin.empty()) &&
          failure.evidence.answer_to(*cure) == diagnosis::Answer::Fails &&
          std::ranges::count(cures_on, *cure) == 0)
        spent = cure;
    }
    // One call has no room for a second bug.
    const bool may_go_on =
        failure.evidence.call.empty() &&
        std::max(cures_on.size(), failure.switches.size()) < tuning::kMostCuresOn;
    if (spent != nullptr && may_go_on && pursue_with(lab, *spent, specimen)) {
      cures_on.push_back(*spent);
      continue;
    }
    // The answers keep unlike failures from waiting behind one another. A minor one is told by its
    // call, and each answer of a slow compile would cost much of a time limit.
    if (!failure.is_minor() && !is_slow_compile(failure.result())) inquiry.ask_settings();
    return;
  }
}

}  // namespace clhunt::campaign
