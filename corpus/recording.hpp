// The outcomes that a case records: which one a run is held to, and how a new one is stored.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "testcase/case.hpp"

namespace clhunt::corpus {

// What `test` records for this driver and version, or else for the driver's version recorded last,
// so that a new build is held to its predecessor. A record for this very hardware comes first.
std::optional<RecordedOutcome> find_baseline(const Case& test, std::string_view driver,
                                             std::string_view version,
                                             std::string_view hardware = {});

// What a changed outcome is put down to.
enum class RecordScope : uint8_t { Driver, Hardware };

// Both set the outcome for one driver and version. It keeps its hardware only where that is an
// exception.
void set_outcome(Case& test, const RecordedOutcome& outcome);
// Every other byte of the file stays as it is. Returns whether the file changed. Throws InputError,
// also for a file without a header.
bool record_outcome(const std::filesystem::path& file, const RecordedOutcome& outcome,
                    RecordScope scope = RecordScope::Driver);

// Whether the case itself says of some value or printed text what it must be.
bool states_output(const Case& test);

}  // namespace clhunt::corpus
