// Which stored failure needs a job next, and for what.
#pragma once

#include <map>
#include <set>

#include "campaign/triage/finding_book.hpp"

namespace clhunt::campaign {

// For one thread at a time. Each `next_` gives a failure's index, and passes over those that a job
// has.
class Agenda {
 public:
  explicit Agenda(const FindingBook& book) : book_(book), first_new_(book.failures().size()) {}

  // A finding of an earlier run, on one of these targets, that this run has not yet looked at.
  std::optional<size_t> next_to_recheck(const std::vector<std::string>& targets) const;
  // A failure that is no hit, and has not been compared with every bug that is now known.
  std::optional<size_t> next_to_sort(const std::string& target) const;
  // True of a minor finding, unless a long kernel that waits may only have magnified its deviation.
  // Its cures then spare that kernel a reduction, and the user a finding that looks serious.
  bool can_wait(const Failure& lead) const;
  // Those that cannot wait first, then the finding that has had the least time, and then the
  // smallest.
  std::optional<size_t> next_to_reduce(const std::string& target) const;
  // A hit that is due to be reduced, since a second bug can answer to a finding's cure.
  std::optional<size_t> next_to_audit(const std::string& target) const;

  void take(size_t failure) { taken_.insert(failure); }
  void give_back(size_t failure) { taken_.erase(failure); }
  bool is_idle() const { return taken_.empty(); }

  void note_rechecked(size_t failure) { rechecked_.insert(failure); }
  size_t bugs_known_on(const std::string& target) const;
  // `bugs` were known when its sorting began.
  void note_sorted(size_t failure, size_t bugs) { sorted_against_[failure] = bugs; }

 private:
  bool is_free(size_t failure) const;

  const FindingBook& book_;
  size_t first_new_;
  std::set<size_t> taken_;
  std::set<size_t> rechecked_;
  std::map<size_t, size_t> sorted_against_;
};

// False for a failure that has taken clhunt or the machine down.
bool is_safe_to_run(const Failure& failure);

}  // namespace clhunt::campaign
