#include "reducer/search/failure_model.hpp"

#include <algorithm>
#include <cmath>

namespace clhunt::reducer {

FailureModel::FailureModel(std::vector<double> hazards)
    : hazards_(std::move(hazards)), clues_of_(hazards_.size()) {}

void FailureModel::add_clue(Factors factors, double elsewhere, double stale) {
  std::ranges::sort(factors);
  factors.erase(std::unique(factors.begin(), factors.end()), factors.end());
  Clue clue{.factors = std::move(factors), .hazard = elsewhere, .stale = stale};
  std::vector<double> shared(clues_.size());
  for (const Factor factor : clue.factors) {
    clue.hazard += hazards_[factor];
    for (const uint32_t other : clues_of_[factor]) shared[other] += hazards_[factor];
    clues_of_[factor].push_back(static_cast<uint32_t>(clues_.size()));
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
double FailureModel::chance_unbroken(const Clue& clue, double covered) {
  const double left = clue.hazard - covered;
  if (left < clue.hazard * 1e-6) return clue.stale;
  const double excused = std::max(clue.stale, clue.explained);
  return excused + (1 - excused) * std::expm1(-left) / std::expm1(-clue.hazard);
}

FailureModel::Selection::Selection(const FailureModel& model)
    : model_(model), taken_(model.hazards_.size()), covered_(model.clues_.size()) {}

double FailureModel::Selection::chance_with(const Factors& more) const {
  if (chance_ == 0) return 0;
  double hazard = 0;
  std::vector<double> added(covered_.size());
  for (const Factor factor : more) {
    if (taken_[factor]) continue;
    hazard += model_.hazards_[factor];
    for (const uint32_t clue : model_.clues_of_[factor]) added[clue] += model_.hazards_[factor];
  }
  double chance = chance_ * std::exp(-hazard);
  for (size_t index = 0; index < added.size(); ++index) {
    if (added[index] == 0) continue;
    const Clue& clue = model_.clues_[index];
    chance *= chance_unbroken(clue, covered_[index] + added[index]) /
              chance_unbroken(clue, covered_[index]);
  }
  return chance;
}

void FailureModel::Selection::add(const Factors& more) {
  chance_ = chance_with(more);
  for (const Factor factor : more) {
    if (taken_[factor]) continue;
    taken_[factor] = true;
    for (const uint32_t clue : model_.clues_of_[factor]) covered_[clue] += model_.hazards_[factor];
  }
}

}  // namespace clhunt::reducer
