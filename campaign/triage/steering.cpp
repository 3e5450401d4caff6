#include "campaign/triage/steering.hpp"

#include <algorithm>
#include <cmath>

#include "campaign/model/tuning.hpp"

namespace clhunt::campaign {
namespace {

struct FailureCount {
  double tests = 0;
  double failures = 0;

  void add(bool failed) {
    tests += 1;
    failures += failed ? 1 : 0;
  }
  double rate() const { return failures / (tests + tuning::kLeastEvidence); }
};

}  // namespace

Steering::TraitId Steering::id_of(const std::string& trait) {
  const auto [entry, is_new] = ids_.emplace(trait, static_cast<TraitId>(names_.size()));
  if (is_new) names_.push_back(trait);
  return entry->second;
}

void Steering::observe(const Observation& observation) {
  Test test{{}, id_of(observation.profile), observation.yield, observation.cpu_seconds};
  for (const std::string& trait : observation.traits) test.traits.push_back(id_of(trait));
  std::ranges::sort(test.traits);
  window_.push_back(std::move(test));
  if (window_.size() > tuning::kTestsRemembered) window_.pop_front();
}

// Sequential covering: take the best rule, drop the tests that it covers, and go on.
void Steering::relearn(const std::vector<Traits>& causes) {
  rules_.clear();
  FailureCount recent;
  for (size_t at = window_.size() - std::min(window_.size(), tuning::kRecentTests);
       at < window_.size(); ++at)
    recent.add(window_[at].yield != Yield::Nothing);
  leniency_ = recent.rate() > tuning::kRateOfAFlood ? 0.5 : 1;
  Tests unexplained;
  for (const Test& test : window_) unexplained.push_back(&test);
  for (const Traits& cause : causes) adopt_rule(cause, /*head_start=*/2, unexplained);
  while (rules_.size() < tuning::kMostRules && adopt_rule(search_rule(unexplained), 0, unexplained))
    continue;
  weigh_profiles();
}

// Adds one trait at a time, each the one with the most information gain, as FOIL does.
Traits Steering::search_rule(Tests tests) const {
  Traits rule;
  while (rule.size() < tuning::kLongestRule) {
    FailureCount all;
    std::vector<FailureCount> by_trait(names_.size());
    for (const Test* test : tests) {
      all.add(test->yield != Yield::Nothing);
      for (const TraitId trait : test->traits) by_trait[trait].add(test->yield != Yield::Nothing);
    }
    const auto gain = [&](const FailureCount& with) {
      return with.failures < tuning::kLeastEvidence
                 ? 0
                 : with.failures * std::log(with.rate() / all.rate());
    };
    const auto best = std::ranges::max_element(by_trait, {}, gain);
    if (best == by_trait.end() || gain(*best) < 1) break;
    const auto trait = static_cast<TraitId>(best - by_trait.begin());
    rule.insert(names_[trait]);
    std::erase_if(
        tests, [&](const Test* test) { return !std::ranges::binary_search(test->traits, trait); });
  }
  return rule;
}

bool Steering::adopt_rule(const Traits& traits, double head_start, Tests& unexplained) {
  std::vector<TraitId> needed;
  for (const std::string& trait : traits) needed.push_back(id_of(trait));
  std::ranges::sort(needed);
  const auto is_covered = [&](const Test* test) {
    return std::ranges::includes(test->traits, needed);
  };
  FailureCount tally{head_start, head_start};
  for (const Test* test : unexplained) {
    if (is_covered(test)) tally.add(test->yield != Yield::Nothing);
  }
  // A broad cause, such as "a loop", can look guilty through its company, so it must fail more.
  const double least_rate = leniency_ * tuning::kRateWorthAvoiding * (head_start > 0 ? 2 : 1);
  if (traits.empty() || tally.failures < tuning::kLeastEvidence || tally.rate() < least_rate)
    return false;
  rules_.push_back({traits, tally.rate()});
  std::erase_if(unexplained, is_covered);
  return true;
}

void Steering::weigh_profiles() {
  struct Record {
    double finds = 0;
    double seconds = 0;
  };
  std::map<TraitId, Record> finds;
  double mean_seconds = 0;
  for (const Test& test : window_) {
    const double seconds = std::max(test.cpu_seconds, 1e-3);  // never zero
    finds[test.profile].finds += test.yield == Yield::NewFailure ? 1 : 0;
    finds[test.profile].seconds += seconds;
    mean_seconds += seconds / static_cast<double>(window_.size());
  }
  const auto promise = [&](const Record& record) {
    return (record.finds + 1) / (record.seconds + tuning::kTestsPerAssumedFind * mean_seconds);
  };
  double best = 0;
  for (const auto& [profile, tally] : finds) best = std::max(best, promise(tally));
  profile_weights_.clear();
  for (const auto& [profile, tally] : finds)
    profile_weights_[names_[profile]] =
        std::max(promise(tally) / best, tuning::kLeastProfileWeight);
}

double Steering::offer(const Traits& traits, const std::string& profile) {
  double chance = 1;
  for (const Rule& rule : rules_) {
    if (!std::ranges::includes(traits, rule.traits)) continue;
    chance = std::min(chance, leniency_ * tuning::kToleratedRate *
                                  std::max(share_let_through_, tuning::kLeastShareLetThrough) /
                                  rule.failure_rate);
  }
  share_let_through_ += (chance - share_let_through_) / tuning::kKernelsAveraged;
  const auto weight = profile_weights_.find(profile);
  return chance * (weight == profile_weights_.end() ? 1 : weight->second);
}

std::vector<Traits> causes_on(const std::vector<Finding>& findings, const std::string& target) {
  std::vector<Traits> causes;
  for (const Finding& finding : findings) {
    const Failure& lead = finding.lead;
    if (lead.target == target && lead.is_reduced() && !lead.fix) causes.push_back(lead.cause);
  }
  return causes;
}

}  // namespace clhunt::campaign
