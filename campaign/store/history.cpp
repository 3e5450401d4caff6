#include "campaign/store/history.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

namespace clhunt::campaign {
namespace {

template <typename Combine>
Tally combined(Tally a, const Tally& b, Combine combine) {
  for (const auto count :
       {&Tally::tests, &Tally::failures, &Tally::unconfirmed, &Tally::unjudged, &Tally::mutants})
    a.*count = combine(a.*count, b.*count);
  for (const auto time : {&Tally::driver_cpu_seconds, &Tally::timed_out_seconds,
                          &Tally::job_seconds, &Tally::triage_seconds, &Tally::reducing_seconds})
    a.*time = combine(a.*time, b.*time);
  return a;
}

constexpr auto kGain = [](auto after, auto before) { return after - std::min(after, before); };

std::vector<LegKey> keys_of(const History& history) {
  std::map<std::string, size_t> seen;
  std::vector<LegKey> keys;
  keys.reserve(history.legs.size());
  for (const Leg& leg : history.legs) keys.emplace_back(leg.settings, seen[leg.settings]++);
  return keys;
}

template <typename Value>
Value value_or_zero(const std::map<std::string, Value>& values, const std::string& key) {
  const auto found = values.find(key);
  return found == values.end() ? Value{} : found->second;
}

uint64_t unlisted_tests(const Stretch& stretch) {
  return kGain(stretch.tally.tests, uint64_t{stretch.hashes.size()});
}

}  // namespace

Leg begin_leg(std::string settings, const Records& records) {
  Leg leg{std::move(settings)};
  for (const TargetRecord& target : records.targets)
    leg.tallies[target.name] = static_cast<const Tally&>(target);
  return leg;
}

std::map<LegKey, Stretch> stretches_of(const TargetRecord& target, const History& history) {
  const std::vector<LegKey> keys = keys_of(history);
  std::map<LegKey, Stretch> stretches;
  Tally end = static_cast<const Tally&>(target);
  for (size_t leg = keys.size(); leg-- > 0;) {
    const Tally start = leg == 0 ? Tally{} : value_or_zero(history.legs[leg].tallies, target.name);
    stretches[keys[leg]].tally = combined(std::exchange(end, start), start, kGain);
  }
  for (const TestedCases& unit : history.tested) {
    if (unit.target != target.name || unit.leg >= keys.size()) continue;
    std::ranges::copy(unit.hashes, std::back_inserter(stretches[keys[unit.leg]].hashes));
  }
  for (auto& [key, stretch] : stretches) std::ranges::sort(stretch.hashes);
  return stretches;
}

// Both took the seeds in the same order, but steering may have skipped different ones.
Stretch united(const Stretch& a, const Stretch& b) {
  Stretch both{combined(a.tally, b.tally, [](auto x, auto y) { return std::max(x, y); })};
  std::ranges::set_union(a.hashes, b.hashes, std::back_inserter(both.hashes));
  if (unlisted_tests(a) != unlisted_tests(b)) {
    // Tests of format 1 may be among those that the other lists, so only the longer one counts.
    both.hashes = (a.tally.tests < b.tally.tests ? b : a).hashes;
    return both;
  }
  both.tally.tests = std::max(both.tally.tests, unlisted_tests(a) + both.hashes.size());
  return both;
}

Tally operator+(Tally a, const Tally& b) { return combined(a, b, std::plus()); }

}  // namespace clhunt::campaign
