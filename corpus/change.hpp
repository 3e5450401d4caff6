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
// so that a new build is held to its predecessor. A record for this very hardware comes first.
std::optional<RecordedOutcome> find_baseline(const Case& test, std::string_view driver,
                                             std::string_view version,
                                             std::string_view hardware = {});

// What a changed outcome is put down to.
enum class RecordScope : uint8_t { Driver, Hardware };

// `now` as it is to be stored in `test`. It keeps its hardware only where that is an exception.
RecordedOutcome as_stored(const Case& test, RecordedOutcome now, RecordScope scope);

// "PoCL 7.1", or "PoCL 7.1 (Xeon)".
std::string label_of(const RecordedOutcome& recorded);

}  // namespace clhunt::corpus
