// What the predicate's answers have shown so far. It outlives drafts, so that no later round pays
// again for what an earlier one learned.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "reducer/search/failure_model.hpp"

namespace clhunt::reducer {

class Evidence {
 public:
  FailureModel model_for(const OfferList& offered) const;

  // A candidate with these factors, which had that chance, lost the failure.
  void note_lost(const OfferList& offered, const Factors& factors, double chance);
  void note_kept(const OfferList& offered, const Factors& factors);

 private:
  struct Clue {
    std::vector<FactorName> names;
    size_t tokens_then = 0;
  };
  // How often a pass's changes were to blame, beside how often its listed risk predicts.
  struct Record {
    double blamed = 1;
    double predicted = 1;
  };

  double hazard_of(const Offer& offer) const;

  std::vector<Clue> clues_;
  std::unordered_map<FactorName, double> offer_hazards_;  // of the offers that clues name
  std::unordered_set<FactorName> cleared_;
  std::map<const Pass*, Record> records_;
};

}  // namespace clhunt::reducer
