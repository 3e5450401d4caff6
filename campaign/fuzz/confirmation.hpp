// A failure only counts once a fresh worker has shown it too.
#pragma once

#include <span>
#include <stdexcept>

#include "campaign/fuzz/job.hpp"
#include "diagnosis/examine.hpp"

namespace clhunt::campaign {

// The target fails whatever it is given.
struct DeviceSilent : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws DeviceSilent unless a trivial kernel passes.
void check_that_device_answers(Job& job, size_t target);

// Such a failure is the driver's whatever the kernel does.
inline bool is_compiler_crash(const runner::Result& result) {
  return is_crash_in_compiler(result) ||
         (result.outcome == Outcome::Crash && result.phase == Phase::Build);
}

// As `clhunt run` would, except that a GPU only builds a kernel that is not known to be defined.
runner::Result examine_safely(runner::Runner& runner, const diagnosis::Prepared& prepared);

// A run that failed.
struct Sighting {
  uint64_t seed = 0;
  diagnosis::Subject subject;
  runner::Result result;
  bool met_in_reduction = false;  // then it is no test, and only of interest if its bug is new
};

// Confirms the failure, sorts it by experiment, and adds it to the book. `program` holds the cases
// that were built with it, in case it needs them. Gives Nothing if it does not come back. Throws
// DeviceSilent.
Yield triage(Job& job, size_t target, Sighting seen, std::span<const Case> program = {});

Specimen specimen_of(Job& job, size_t target, const Sighting& seen);
// Adds it to the book, and to the news if it leads a finding.
std::optional<size_t> add_failure(Job& job, size_t target, Specimen specimen);

// For triage, in case a later failure needs this test to have run before it.
void remember_run(Job& job, size_t target, const Case& test, const runner::Result& result);

}  // namespace clhunt::campaign
