#include "campaign/fuzz/detours.hpp"

#include <algorithm>

#include "diagnosis/experiments/variants.hpp"

namespace clhunt::campaign {
namespace {

std::vector<diagnosis::Experiment> cures_for(const Locked& shared, size_t target,
                                             const Traits& traits) {
  std::vector<diagnosis::Experiment> cures;
  for (const Finding& finding : shared->book.findings()) {
    const Failure& lead = finding.lead;
    if (lead.target != shared->recorder.name_of(target) || finding.hits < tuning::kHitsOfAFlood ||
        lead.fix || !lead.switches.empty() || !std::ranges::includes(traits, lead.cause))
      continue;
    const diagnosis::Experiment* cure = detour_round(lead.evidence);
    if (cure != nullptr && cures.size() < tuning::kMostCuresOn &&
        std::ranges::count(cures, *cure) == 0)
      cures.push_back(*cure);
  }
  return cures;
}

}  // namespace

bool step_round_floods(Job& job, size_t target, ChosenTest& candidate) {
  const std::vector<diagnosis::Experiment> cures =
      cures_for(job.shared(), target, candidate.stored.traits);
  std::string names;
  for (const diagnosis::Experiment& cure : cures) {
    auto changed = with_change(job.frontend, {candidate.test, candidate.stored.switches}, cure,
                               job.plan.targets[target]);
    auto* subject = std::get_if<diagnosis::Subject>(&changed);
    if (subject == nullptr) continue;
    candidate.test = std::move(subject->test);
    candidate.stored.switches = std::move(subject->switches);
    names += cure.name + '/';
  }
  if (names.empty()) return false;
  for (const std::string& trait : std::exchange(candidate.stored.traits, {}))
    candidate.stored.traits.insert(names + trait);
  return true;
}

}  // namespace clhunt::campaign
