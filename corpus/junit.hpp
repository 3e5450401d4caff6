#pragma once

#include <span>
#include <string>
#include <string_view>

#include "corpus/change.hpp"

namespace clhunt::corpus {

struct CheckedCase {
  std::string name;
  std::optional<Comparison> comparison;  // nothing if the file could not be read
  std::string detail;                    // the driver's log, or why there was no run
  double seconds = 0;
};

// What got worse is a failure and an unreadable file an error. Known failures are skipped tests,
// like what the device does not support.
std::string format_junit(std::string_view suite, std::span<const CheckedCase> cases);

}  // namespace clhunt::corpus
