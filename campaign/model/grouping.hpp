// Failures in, findings out. A running campaign, a report and a merge all group by this alone, and
// it asks diagnosis::compare alone whether two failures are one bug.
#pragma once

#include <map>
#include <span>

#include "campaign/model/finding.hpp"

namespace clhunt::campaign {

enum class Role : uint8_t {
  Lead,      // it shows a bug that no failure before it does
  Hit,       // it is the lead's bug
  Unsorted,  // it answers as the lead does, but nothing proves that it is the same bug
};

struct Place {
  Role role = Role::Lead;
  size_t lead = 0;  // among the failures
};

// Failures with complete evidence are placed first, in the order in which they got it, so that a
// reduced finding keeps its id and its case. The others follow in the order in which they came.
class Grouping {
 public:
  // The failures must outlive it.
  explicit Grouping(const std::vector<Failure>& failures);

  // Where a failure that came now would go. Nothing if it would lead a new finding.
  std::optional<Place> place_for(const Failure& failure) const;
  // For a failure that has just been added at the end.
  void place_last();

  const Place& operator[](size_t failure) const { return places_[failure]; }
  const std::string& id_of_finding(size_t failure) const { return ids_.at(places_[failure].lead); }
  // The failures of a target with which a new one is compared: leads, and complete ones.
  std::span<const size_t> yardsticks(const std::string& target) const;

  std::vector<Finding> findings(std::span<const Mark> marks) const;

 private:
  void place(size_t index);
  bool waits_behind(const Failure& failure, size_t lead) const;

  const std::vector<Failure>* failures_;
  std::vector<Place> places_;
  std::map<std::pair<std::string, std::string>, size_t> placed_;  // by target and key
  std::map<std::string, std::vector<size_t>> yardsticks_;         // by target
  std::map<size_t, std::string> ids_;                             // by lead
  std::set<std::string> taken_ids_;
};

}  // namespace clhunt::campaign
