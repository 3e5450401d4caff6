// Chooses the changes to try in one run.
#pragma once

#include <unordered_set>
#include <vector>

#include "reducer/search/failure_model.hpp"

namespace clhunt::reducer {

using Offers = std::vector<const Offer*>;

// Offers whose edits fit together.
class Group {
 public:
  Group(const OfferList& offered, const FailureModel& model, double cost_of_failing = 1);

  // Adds the offer if it fits and raises the gain at risk.
  void add_if_better(const Offer& offer);
  void add(const Offer& offer);
  bool fits(const Offer& offer) const;
  // What the group gains so far is not lost if a run goes wrong, since it can ride with the next.
  void count_as_sure() { sure_gain_ = gain_; }

  const Offers& offers() const { return offers_; }
  double gain() const { return gain_; }
  double chance() const { return selection_.chance(); }
  double expected_gain() const { return gain_ * selection_.chance(); }
  double expected_at_stake() const { return (gain_ - sure_gain_) * selection_.chance(); }
  double worth() const { return worth_of(gain_ - sure_gain_, selection_.chance()); }
  // The expected gain of a run, over its expected cost.
  double worth_of(double gain, double chance) const {
    return gain * chance / (1 + chance * (cost_of_failing_ - 1));
  }

 private:
  struct Claim {
    TokenSpan span;  // the widest edit that holds the token; empty if none does
    bool moves = false;
  };
  double gain_of(const Offer& offer) const;

  FailureModel::Selection selection_;
  double cost_of_failing_;
  Offers offers_;
  std::vector<Claim> claims_;
  double gain_ = 0;
  double sure_gain_ = 0;
};

// A group with a high expected gain. While little is known it is one large cut; clues then halve
// it, and changes that are nearly sure to work ride along with all others.
Group plan(const OfferList& offered, const FailureModel& model,
           const std::unordered_set<FactorName>& barred, double least_gain, double cost_of_failing);

}  // namespace clhunt::reducer
