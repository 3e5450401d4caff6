// What the predicate's answers have shown so far. It outlives drafts, so that no later round pays
// again for what an earlier one learned.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "reducer/search/odds.hpp"

namespace clhunt::reducer {

class Evidence {
 public:
  Odds odds_for(const Menu& menu) const;

  // A candidate with these stakes, which had that chance, lost the failure.
  void note_lost(const Menu& menu, const Stakes& stakes, double chance);
  void note_kept(const Menu& menu, const Stakes& stakes);

 private:
  struct Clue {
    std::vector<StakeName> names;
    size_t tokens_then = 0;
  };
  // How often a pass's changes were to blame, beside how often its listed risk predicts.
  struct Record {
    double blamed = 1;
    double predicted = 1;
  };

  double hazard_of(const Offer& offer) const;

  std::vector<Clue> clues_;
  std::unordered_map<StakeName, double> offer_hazards_;  // of the offers that clues name
  std::unordered_set<StakeName> cleared_;
  std::map<const Pass*, Record> records_;
};

}  // namespace clhunt::reducer
