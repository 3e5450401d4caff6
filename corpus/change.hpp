// How a case's outcome now compares with an earlier one.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "testcase/case.hpp"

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
  Unchecked,
};

// "still-passes"
std::string_view name_of(Change change);

struct Comparison {
  std::optional<RecordedOutcome> before;
  RecordedOutcome now;
  bool states_output = false;  // the case has output of its own for this target to be held to

  Change change() const;
  // A failure that no record excuses, or a case that passed and tests nothing now. A record excuses
  // a failure that is no graver, whatever its signature, since signatures hold offsets that move
  // from build to build.
  bool is_worse() const;
  // "newly fails: crash (SIGSEGV ...), was pass on PoCL 3.1"
  std::string describe() const;
};

}  // namespace clhunt::corpus
