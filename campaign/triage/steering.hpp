// Learns which kernels run into the bugs that a target has already shown, so that few of them are
// run, and which profiles find most new ones for their cost.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

class Steering {
 public:
  struct Rule {
    Traits traits;
    double failure_rate = 0;  // of kernels that have them all
  };

  void observe(const Observation& observation);
  // `causes` come from reduced cases. They need less evidence than a combination found by search.
  void relearn(const std::vector<Traits>& causes);

  // Gives the chance with which this kernel should be run, which is never zero. The more kernels
  // the rules cover, the lower it is for each, since fewer healthy ones are left to dilute them.
  double offer(const Traits& traits, const std::string& profile);

 private:
  using TraitId = uint32_t;
  struct Test {
    std::vector<TraitId> traits;  // sorted
    TraitId profile;
    Yield yield;
    double cpu_seconds;
  };
  using Tests = std::vector<const Test*>;

  TraitId id_of(const std::string& trait);
  Traits search_rule(Tests tests) const;
  bool adopt_rule(const Traits& traits, double head_start, Tests& unexplained);
  void weigh_profiles();

  std::map<std::string, TraitId> ids_;
  std::vector<std::string> names_;
  std::deque<Test> window_;
  std::vector<Rule> rules_;
  double leniency_ = 1;
  double share_let_through_ = 1;
  std::map<std::string, double> profile_weights_;
};

// Of the target's reduced findings that still fail, for Steering::relearn.
std::vector<Traits> causes_on(const std::vector<Finding>& findings, const std::string& target);

}  // namespace clhunt::campaign
