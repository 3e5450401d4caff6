// How a case's outcome now compares with an earlier one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "corpus/case.hpp"

namespace clhunt::corpus {

enum class Change : uint8_t {
  StillPasses,
  StillFails,
  Fixed,
  NewlyFails,
  FailsDifferently,
  Unsupported,
  Invalid,
  NotRecorded,
};

// "still-passes"
std::string_view name_of(Change change);

struct Comparison {
  std::optional<RecordedOutcome> before;
  RecordedOutcome now;

  Change change() const;
  // A new failure, or a graver kind of failure. A new signature alone is not worse, since
  // signatures hold offsets that move from build to build.
  bool is_worse() const;
  // "newly fails: crash (SIGSEGV ...), was pass on PoCL 3.1"
  std::string describe() const;
};

// What `test` records for this driver and version, or else for the driver's version recorded last,
// so that a new build is held to its predecessor.
std::optional<RecordedOutcome> find_baseline(const Case& test, std::string_view driver,
                                             std::string_view version);

}  // namespace clhunt::corpus
