// How likely a candidate is to keep the failure.
//
// The failure depends on a few unknown factors, and a candidate keeps it if it risks none of them.
// Each candidate that lost it is a clue: at least one of its factors matters. This is group
// testing.
#pragma once

#include <vector>

#include "reducer/search/offers.hpp"

namespace clhunt::reducer {

class FailureModel {
 public:
  // For each factor, -ln of the chance that it does not matter.
  explicit FailureModel(std::vector<double> hazards);

  // `elsewhere` is the hazard of the clue's factors that are no longer on the
  // list of offers, and `stale` the chance that it no longer holds.
  void add_clue(Factors factors, double elsewhere = 0, double stale = 0);
  double hazard(Factor factor) const { return hazards_[factor]; }

  // A growing set of factors.
  class Selection {
   public:
    explicit Selection(const FailureModel& model);
    double chance() const { return chance_; }
    double chance_with(const Factors& more) const;
    void add(const Factors& more);

   private:
    const FailureModel& model_;
    std::vector<bool> taken_;
    std::vector<double> covered_;  // of each clue's hazard
    double chance_ = 1;
  };

 private:
  struct Clue {
    Factors factors;
    double hazard = 0;
    double stale = 0;
    double explained = 0;  // the chance that a narrower clue already accounts for it
  };
  static double chance_unbroken(const Clue& clue, double covered);

  std::vector<double> hazards_;
  std::vector<Clue> clues_;
  std::vector<std::vector<uint32_t>> clues_of_;
};

}  // namespace clhunt::reducer
