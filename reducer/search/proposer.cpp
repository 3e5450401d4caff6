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

size_t hash_of(Case test) {
  test.expectations.clear();
  test.printed.reset();
  test.requirements.clear();
  return std::hash<std::string>{}(testcase::format_case(test));
}

// The tokens that are still there, but no longer reach the output: a compiler will drop them.
Stakes newly_dead(const Draft& before, const Draft& after) {
  std::vector<bool> is_dead(after.next_id);
  for (size_t token = 0; token < after.size(); ++token)
    is_dead[after.ids[token]] = after.dead[token];
  Stakes stakes;
  for (Stake token = 0; token < before.size(); ++token) {
    if (!before.dead[token] && is_dead[before.ids[token]]) stakes.push_back(token);
  }
  return stakes;
}

}  // namespace

std::optional<Proposal> Proposer::try_together(const Round& round, const Offers& offers) {
  Group group(round.menu, round.odds);
  std::vector<const Change*> changes;
  bool keeps_meaning = true;
  for (const Offer* offer : offers) {
    group.add(*offer);
    changes.push_back(&offer->change);
    keeps_meaning = keeps_meaning && offer->pass->effect != Effect::Alters;
  }
  Sketch sketch = apply_changes(round.draft, changes);
  // One text can be admissible when it is known to keep the meaning, and not otherwise.
  const size_t hash = hash_of(sketch.test) + (keeps_meaning ? 0 : 1);
  if (excluded_.contains(hash)) return {};
  std::optional<Draft> draft = examiner_.examine(std::move(sketch), round.draft, keeps_meaning);
  if (!draft) excluded_.insert(hash);
  if (!draft || excluded_.contains(hash_of(draft->test()))) return {};

  Stakes stakes = newly_dead(round.draft, *draft);
  const double gain = group.gain() + static_cast<double>(stakes.size());
  for (const Offer* offer : offers)
    stakes.insert(stakes.end(), offer->stakes.begin(), offer->stakes.end());
  std::ranges::sort(stakes);
  stakes.erase(std::unique(stakes.begin(), stakes.end()), stakes.end());
  const double chance = Odds::Bet(round.odds).chance_with(stakes);
  // The plan could not know what the changes would cut off from the output.
  if (chance <= std::min(0.15, group.chance() / 3)) return {};
  return Proposal{std::move(*draft), std::move(stakes), gain, chance};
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

std::optional<Proposal> Proposer::propose(const Draft& draft, const Menu& menu, const Odds& odds,
                                          double least_gain) {
  while (!stopped()) {
    const Group group = plan(menu, odds, barred_, least_gain);
    if (group.offers().empty() || group.expected_gain() < least_gain) break;
    const size_t grain =
        draft.size() > kSlowToCheck ? group.offers().size() / kPiecesOfSlowGroup : 0;
    Round round{draft, menu, odds, grain + 1};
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

void Proposer::exclude(const Case& test) { excluded_.insert(hash_of(test)); }

}  // namespace clhunt::reducer
