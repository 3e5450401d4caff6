// The switches of each family of drivers. switches.json holds those that come with clhunt, and the
// file that CLHUNT_SWITCHES names adds a user's.
#pragma once

#include <string>
#include <vector>

#include "runner/target.hpp"

namespace clhunt::diagnosis {

// Each setting is "K=V" for the driver's environment, or a build option.
struct Switches {
  std::vector<std::string> cures;  // settings that may cure a failure, the narrowest first
};

// Of every entry that fits the target, the user's first. Throws InputError for a bad file.
Switches switches_for(const runner::Target& target);

}  // namespace clhunt::diagnosis
