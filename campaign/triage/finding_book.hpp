// Sorts failures into findings, and keeps the findings' records and files.
//
// A crash's signature tells its cause. A wrong result or a hang has no such signature, so those
// collect in one unreduced finding for each signature. Its reduction shows a cause; the cases
// which that does not explain are handed back, and start the next finding. A case whose
// cause is evident need not wait for that.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "campaign/store/store.hpp"
#include "testcase/case.hpp"

namespace clhunt::campaign {

struct Failure {
  std::string target;
  uint64_t seed = 0;
  Case test;
  runner::Result result;
  Traits traits;  // of `test`

  CaseName name() const { return {seed, testcase::fingerprint(test)}; }
};

using TraitsOf = std::function<Traits(const Case&)>;

// For one thread at a time.
class FindingBook {
 public:
  // A finding that is still being reduced has lost its job, which counts as a failed turn.
  FindingBook(Path folder, Store& store, std::vector<Finding> findings);

  const std::vector<Finding>& findings() const { return findings_; }
  std::vector<Traits> causes(const std::string& target) const;

  // Counts the failure with the finding that explains it, and says whether there is one. With
  // `audit`, one of ever fewer is left unexplained, since a second bug can hide behind a cause.
  bool attribute(const Failure& failure, bool audit);
  // The same, but only by its signature or an evident cause.
  bool joins_open_finding(const Failure& failure);
  // For a confirmed failure that no finding explains; it gives `finding` its id, target and result.
  // Nothing if the target has too many.
  std::optional<Finding> add(const Failure& failure, Finding finding);

  // Of those that wait to be reduced, the one that has had the least time, and then the smallest.
  const Finding* next_to_reduce(const std::string& target) const;
  // Hands the finding to a job. That is on disk first, in case the turn takes the machine down.
  Finding claim(const std::string& id);

  struct Settled {
    std::optional<Finding> finding;    // nothing if it turned out to repeat another
    std::vector<Failure> unexplained;  // their files have moved to the unconfirmed ones
  };
  // Gives a claimed finding back, with what the turn has learnt. Unless the turn has changed its
  // state, it waits for another, if it may have one.
  Settled settle(Finding learnt, const Case& smallest, const TraitsOf& traits_of);
  // Whether `smaller` has nothing left that an earlier finding's cause lacks. Reducing it further
  // could then show nothing new.
  bool is_repeat(const Finding& claimed, const Case& smaller, const Traits& traits);
  void abandon(const std::string& id);
  void mark_known(const std::string& id);

 private:
  Finding* narrowest_explanation(const Failure& failure);
  void count_hit(Finding& finding, const Failure& failure);
  void write_case(Finding& finding, const Case& test);
  std::vector<Failure> take_unexplained(Finding& finding, const TraitsOf& traits_of);
  std::vector<Finding>::iterator find(const std::string& id);
  std::vector<Finding>::iterator first_with_same_bug(const Finding& reduced);

  Path folder_;
  Store& store_;
  std::vector<Finding> findings_;
  std::map<std::string, uint64_t> explained_;  // failures put down to each finding's cause
};

}  // namespace clhunt::campaign
