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
  uint32_t runs = 1;
  std::vector<std::string> remarks;  // as in NamedCase
};

// Whether the case is at fault: it cannot be read, or is invalid.
bool is_broken(const CheckedCase& checked);
// Whether no case reached the driver. Such a run must not look like a good one.
bool tested_nothing(std::span<const CheckedCase> cases);

// What got worse is a failure, and any other broken case an error. Known failures are skipped
// tests, like what the device does not support. A run that tested nothing has one more error.
std::string format_junit(std::string_view suite, std::span<const CheckedCase> cases);

}  // namespace clhunt::corpus
