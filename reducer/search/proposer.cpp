#include "reducer/search/proposer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "testcase/case_text.hpp"

namespace clhunt::reducer {
namespace {

// Above this many tokens, singling out each invalid change costs more than the runs that it saves.
constexpr size_t kSlowToCheck = 3000;
constexpr size_t kPiecesOfSlowGroup = 8;

size_t hash_of(KernelRun test) {
  test.requirements.clear();
  return std::hash<std::string>{}(testcase::format_digest(std::move(test)));
}

// The tokens that are still there, but no longer reach the output: a compiler will drop them.
Factors newly_dead(const Draft& before, const Draft& after) {
  std::vector<bool> is_dead(after.next_id);
  for (size_t token = 0; token < after.size(); ++token)
    is_dead[after.ids[token]] = after.dead[token];
  Factors factors;
  for (Factor token = 0; token < before.size(); ++token) {
    if (!before.dead[token] && is_dead[before.ids[token]]) factors.push_back(token);
  }
  return factors;
}

}  // namespace

std::optional<Proposal> Proposer::try_together(const Round& round, const Offers& offers) {
  Group group(round.offered, round.model);
  std::vector<const Change*> changes;
  bool keeps_meaning = true;
  for (const Offer* offer : offers) {
    group.add(*offer);
    changes.push_back(&offer->change);
    keeps_meaning = keeps_meaning && offer->pass->effect != Effect::Alters;
  }
  Candidate candidate = apply_changes(round.draft, changes);
  // One text can be admissible when it is known to keep the meaning, and not otherwise.
  const size_t hash = hash_of(candidate.test) + (keeps_meaning ? 0 : 1);
  if (excluded_.contains(hash)) return {};
  std::optional<Draft> draft =
      validator_.validate(std::move(candidate), round.draft, keeps_meaning);
  if (!draft) excluded_.insert(hash);
  if (!draft || excluded_.contains(hash_of(draft->test()))) return {};

  Factors factors = newly_dead(round.draft, *draft);
  const double gain = group.gain() + static_cast<double>(factors.size());
  for (const Offer* offer : offers)
    factors.insert(factors.end(), offer->factors.begin(), offer->factors.end());
  std::ranges::sort(factors);
  factors.erase(std::unique(factors.begin(), factors.end()), factors.end());
  const double chance = FailureModel::Selection(round.model).chance_with(factors);
  // The plan could not know what the changes would cut off from the output.
  if (chance <= std::min(0.15, group.chance() / 3)) return {};
  return Proposal{std::move(*draft), std::move(factors), gain, chance};
}

// Accepts as many of the offers as stay valid together, and bars the others.
void Proposer::salvage(Round& round, std::span<const Offer* const> offers) {
  if (stopped()) return;
  Offers together = round.accepted;
  together.insert(together.end(), offers.begin(), offers.end());
  if (std::optional<Proposal> proposal = try_together(round, together)) {
    round.accepted = std::move(together);
    round.proposal = std::move(proposal);
  } else if (offers.size() <= round.grain) {
    for (const Offer* offer : offers) barred_.insert(offer->name);
  } else {
    salvage(round, offers.first(offers.size() / 2));
    salvage(round, offers.subspan(offers.size() / 2));
  }
}

std::optional<Proposal> Proposer::propose(const Draft& draft, const OfferList& offered,
                                          const FailureModel& model, double least_gain) {
  while (!stopped()) {
    const Group group = plan(offered, model, barred_, least_gain, options_.cost_of_failing);
    if (group.offers().empty() || group.expected_gain() < least_gain) break;
    const size_t grain =
        draft.size() > kSlowToCheck ? group.offers().size() / kPiecesOfSlowGroup : 0;
    Round round{draft, offered, model, grain + 1};
    salvage(round, group.offers());
    if (!round.proposal) continue;
    // What is left of a plan is only run if it still takes half the risk, and so teaches as much.
    const bool is_whole = round.accepted.size() == group.offers().size();
    if (is_whole || round.proposal->chance < std::sqrt(group.chance())) {
      exclude(round.proposal->draft.test());
      return std::move(round.proposal);
    }
  }
  return {};
}

bool Proposer::forgive() { return !std::exchange(barred_, {}).empty(); }

void Proposer::exclude(const KernelRun& test) { excluded_.insert(hash_of(test)); }

void Proposer::readmit(const KernelRun& test) { excluded_.erase(hash_of(test)); }

}  // namespace clhunt::reducer
