// Sorts failures into findings, and keeps the findings' records and files.
//
// A crash's signature tells its cause. A wrong result or a hang has no such signature, so those
// collect in one unreduced finding for each signature. Its reduction shows a cause; the cases
// which that does not explain are handed back, and start the next finding. A case whose
// cause is evident need not wait for that.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "campaign/store/store.hpp"
#include "testcase/case.hpp"

namespace clhunt::campaign {

// A finding that this many reductions have not finished is left as it is.
inline constexpr int kMostReductions = 2;

struct Failure {
  std::string target;
  uint64_t seed = 0;
  Case test;
  runner::Result result;
};

// For one thread at a time.
class FindingBook {
 public:
  FindingBook(std::filesystem::path folder, Store& store, std::vector<Finding> findings);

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

  // The next finding to reduce, which is not offered again until it is given back.
  std::optional<Finding> claim(const std::string& target,
                               const std::function<bool(const Finding&)>& is_wanted);
  bool is_reducing() const { return !claimed_.empty(); }
  // Keeps the best case so far of a claimed finding.
  void improve(const Finding& claimed, const Case& smaller);

  struct Settled {
    std::optional<Finding> finding;    // nothing if it turned out to repeat another
    std::vector<Failure> unexplained;  // their files have moved to the unconfirmed ones
  };
  // Gives a claimed finding back, with what the reduction has learnt.
  Settled settle(Finding learnt, const Case& smallest);
  // Whether `smaller` has nothing left that an earlier finding's cause lacks. Reducing it further
  // could then show nothing new.
  bool is_repeat(const Finding& claimed, const Case& smaller);
  // Gives a claimed finding back, never to be reduced.
  void abandon(const Finding& claimed);
  void mark_known(const std::string& id);

 private:
  Finding* narrowest_explanation(const Failure& failure);
  void count_hit(Finding& finding, const Failure& failure);
  void save(Finding finding);
  void write_case(Finding& finding, const Case& test);
  std::vector<Failure> take_unexplained(Finding& finding);
  std::vector<Finding>::iterator find(const std::string& id);
  std::vector<Finding>::iterator first_with_same_bug(const Finding& reduced);

  std::filesystem::path folder_;
  Store& store_;
  std::vector<Finding> findings_;
  std::set<std::string> claimed_;
  std::map<std::string, uint64_t> explained_;  // failures put down to each finding's cause
};

}  // namespace clhunt::campaign
