#include "reducer/search/odds.hpp"

#include <algorithm>
#include <cmath>

namespace clhunt::reducer {

Odds::Odds(std::vector<double> hazards)
    : hazards_(std::move(hazards)), clues_of_(hazards_.size()) {}

void Odds::add_clue(Stakes stakes, double elsewhere, double stale) {
  std::ranges::sort(stakes);
  stakes.erase(std::unique(stakes.begin(), stakes.end()), stakes.end());
  Clue clue{.stakes = std::move(stakes), .hazard = elsewhere, .stale = stale};
  std::vector<double> shared(clues_.size());
  for (const Stake stake : clue.stakes) {
    clue.hazard += hazards_[stake];
    for (const uint32_t other : clues_of_[stake]) shared[other] += hazards_[stake];
    clues_of_[stake].push_back(static_cast<uint32_t>(clues_.size()));
  }
  for (size_t other = 0; other < clues_.size(); ++other) {
    if (shared[other] == 0) continue;
    // Of two that are alike, the newer counts as the narrower.
    const bool is_wider = clue.hazard > clues_[other].hazard * 1.001;
    Clue& wider = is_wider ? clue : clues_[other];
    const Clue& narrower = is_wider ? clues_[other] : clue;
    wider.explained = std::max(wider.explained, std::min(1.0, shared[other] / narrower.hazard));
  }
  clues_.push_back(std::move(clue));
}

// The chance that what makes the clue true lies outside the covered part, relative to before.
double Odds::chance_unbroken(const Clue& clue, double covered) {
  const double left = clue.hazard - covered;
  if (left < clue.hazard * 1e-6) return clue.stale;
  const double excused = std::max(clue.stale, clue.explained);
  return excused + (1 - excused) * std::expm1(-left) / std::expm1(-clue.hazard);
}

Odds::Bet::Bet(const Odds& odds)
    : odds_(odds), taken_(odds.hazards_.size()), covered_(odds.clues_.size()) {}

double Odds::Bet::chance_with(const Stakes& more) const {
  if (chance_ == 0) return 0;
  double hazard = 0;
  std::vector<double> added(covered_.size());
  for (const Stake stake : more) {
    if (taken_[stake]) continue;
    hazard += odds_.hazards_[stake];
    for (const uint32_t clue : odds_.clues_of_[stake]) added[clue] += odds_.hazards_[stake];
  }
  double chance = chance_ * std::exp(-hazard);
  for (size_t index = 0; index < added.size(); ++index) {
    if (added[index] == 0) continue;
    const Clue& clue = odds_.clues_[index];
    chance *= chance_unbroken(clue, covered_[index] + added[index]) /
              chance_unbroken(clue, covered_[index]);
  }
  return chance;
}

void Odds::Bet::add(const Stakes& more) {
  chance_ = chance_with(more);
  for (const Stake stake : more) {
    if (taken_[stake]) continue;
    taken_[stake] = true;
    for (const uint32_t clue : odds_.clues_of_[stake]) covered_[clue] += odds_.hazards_[stake];
  }
}

}  // namespace clhunt::reducer
