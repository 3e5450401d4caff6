// The failures of a running campaign, their grouping into findings, and their files. Every change
// is on disk when its call returns.
#pragma once

#include <optional>
#include <vector>

#include "campaign/model/grouping.hpp"
#include "campaign/store/store.hpp"
#include "testcase/case.hpp"

namespace clhunt::campaign {

// For one thread at a time. A failure is named by its index, which never changes.
class FindingBook {
 public:
  // A failure that is still in a turn has lost its job, which counts as a failed turn.
  FindingBook(Path folder, Store& store, const Records& records);
  FindingBook(const FindingBook&) = delete;
  FindingBook& operator=(const FindingBook&) = delete;

  const std::vector<Failure>& failures() const { return failures_; }
  const Grouping& grouping() const { return grouping_; }
  const std::vector<Finding>& findings() const;
  // The one that the failure belongs to, or waits behind.
  const Finding& finding_of(size_t failure) const;
  // Its smallest. Throws InputError.
  Case read_case(size_t failure) const;

  // Names the failure and keeps it. Of a finding that has enough cases, it is only counted. Nothing
  // if it is on record already, or if its target has too many findings.
  std::optional<size_t> add(Failure failure, const Case& test);
  // Saves what has been learnt about a failure, with its new smallest case if it has one, and
  // groups all failures anew.
  void update(size_t failure, Failure learnt, const std::optional<Case>& smallest = {});
  void set_in_turn(size_t failure);
  // Makes the finding's present hits stay with it, before its lead's evidence changes.
  void tie_hits_to(size_t lead);

  void save(const Mark& mark);
  // `clhunt triage` may have added some.
  void reload_marks();

 private:
  std::optional<size_t> counter_for(const Place& place) const;
  bool has_enough_cases(const Place& place) const;
  void regroup(std::vector<size_t> changed);

  Path folder_;
  Store& store_;
  std::vector<Failure> failures_;
  Grouping grouping_;
  std::vector<Mark> marks_;
  size_t first_of_this_run_;
  mutable std::optional<std::vector<Finding>> findings_;  // made on demand
};

// Ends a turn. The failure is abandoned if it has had all that it may have.
void end_turn(Failure& failure);

}  // namespace clhunt::campaign
