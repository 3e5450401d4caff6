// Which tests a campaign has run, so that a merge can count each once.
//
// A leg is a stretch of a campaign with the same settings. A test is known by its target, its
// leg's settings and its text. Copies of a folder share the legs that they had when copied.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

struct Leg {
  std::string settings;                  // all that gives a seed its meaning
  std::map<std::string, Tally> tallies;  // of each target, when the leg began
};

// The hashes of the texts of one finished unit.
struct TestedCases {
  std::string target;
  size_t leg = 0;
  std::vector<uint64_t> hashes;
};

struct History {
  std::vector<Leg> legs;
  std::vector<TestedCases> tested;  // format 1 kept none
};

Leg begin_leg(std::string settings, const Records& records);

// The settings, and how many legs of the campaign had them before.
using LegKey = std::pair<std::string, size_t>;

// What one target did in one leg.
struct Stretch {
  Tally tally;
  std::vector<uint64_t> hashes;  // sorted
};

std::map<LegKey, Stretch> stretches_of(const TargetRecord& target, const History& history);

// Two copies of a stretch as one.
Stretch united(const Stretch& a, const Stretch& b);
Tally operator+(Tally a, const Tally& b);

}  // namespace clhunt::campaign
