// How likely a candidate is to keep the failure.
//
// The failure depends on a few unknown stakes, and a candidate keeps it if it risks none of them.
// Each candidate that lost it is a clue: at least one of its stakes matters. This is group testing.
#pragma once

#include <vector>

#include "reducer/search/menu.hpp"

namespace clhunt::reducer {

class Odds {
 public:
  // For each stake, -ln of the chance that it does not matter.
  explicit Odds(std::vector<double> hazards);

  // `elsewhere` is the hazard of the clue's stakes that are no longer on the
  // menu, and `stale` the chance that it no longer holds.
  void add_clue(Stakes stakes, double elsewhere = 0, double stale = 0);
  double hazard(Stake stake) const { return hazards_[stake]; }

  // A growing set of stakes.
  class Bet {
   public:
    explicit Bet(const Odds& odds);
    double chance() const { return chance_; }
    double chance_with(const Stakes& more) const;
    void add(const Stakes& more);

   private:
    const Odds& odds_;
    std::vector<bool> taken_;
    std::vector<double> covered_;  // of each clue's hazard
    double chance_ = 1;
  };

 private:
  struct Clue {
    Stakes stakes;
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
