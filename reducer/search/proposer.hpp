// Turns plans into candidates that are worth a call of the predicate.
#pragma once

#include <optional>
#include <unordered_set>

#include "reducer/search/planner.hpp"

namespace clhunt::reducer {

struct Proposal {
  Draft draft;
  Factors factors;  // with the code that the changes leave dead
  double gain = 0;
  double chance = 0;
};

class Proposer {
 public:
  Proposer(Validator& validator, const Options& options)
      : validator_(validator), options_(options) {}

  // A valid candidate that was never proposed before, if one is expected to gain enough.
  std::optional<Proposal> propose(const Draft& draft, const OfferList& offered,
                                  const FailureModel& model, double least_gain);

  // Gives the offers that were barred another chance. False if there were none.
  bool forgive();
  // Keeps a case that is already known from being proposed.
  void exclude(const KernelRun& test);
  // For one that was proposed and never asked about.
  void readmit(const KernelRun& test);

 private:
  struct Round {
    const Draft& draft;
    const OfferList& offered;
    const FailureModel& model;
    size_t grain = 1;  // so few offers are barred together, without looking for the culprit
    Offers accepted;
    std::optional<Proposal> proposal;  // of those offers
  };

  std::optional<Proposal> try_together(const Round& round, const Offers& offers);
  void salvage(Round& round, std::span<const Offer* const> offers);
  bool stopped() const { return options_.should_stop && options_.should_stop(); }

  Validator& validator_;
  const Options& options_;
  std::unordered_set<FactorName> barred_;
  std::unordered_set<size_t> excluded_;  // hashes of cases that were invalid or proposed
};

}  // namespace clhunt::reducer
