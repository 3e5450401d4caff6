// The switches of each family of drivers. switches.json holds those that come with clhunt, and the
// file that CLHUNT_SWITCHES names adds a user's. docs/explaining.md describes the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/target.hpp"

namespace clhunt::diagnosis {

// For a compiler that lists its passes as LLVM's -opt-bisect-limit does.
struct Bisection {
  std::string limit;                  // "K=V" with {} for the number of passes that run
  std::string disable;                // "K=V" with {} for the name of one that does not
  std::vector<std::string> suspects;  // passes that have often been guilty

  std::string limited_to(size_t passes) const;
  std::string without(const std::string& pass) const;
};

struct Dumping {
  std::vector<std::string> settings;  // "K=V"
  std::vector<std::string> files;     // patterns of names, anywhere in the scratch folder
  std::string printed;                // a file name for what the driver prints, if that is a dump
};

struct Switches {
  // Settings that may cure a failure, the narrowest first: "K=V" for the driver's environment, or
  // a build option.
  std::vector<std::string> cures;
  std::optional<Bisection> bisection;
  std::optional<Dumping> dumping;
  std::vector<std::string> paths;  // "K=V" that send a kernel through other code of the driver
};

// Of every entry that fits the target, the user's first. Throws InputError for a bad file.
Switches switches_for(const runner::Target& target);

}  // namespace clhunt::diagnosis
