// A failure only counts once a fresh worker has shown it too.
#pragma once

#include <span>
#include <stdexcept>

#include "campaign/fuzz/job.hpp"

namespace clhunt::campaign {

// The target fails whatever it is given.
struct DeviceSilent : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws DeviceSilent unless a trivial kernel passes.
void check_that_device_answers(Job& job, size_t target);

// Counts the failure with a known finding, or confirms it and makes a new one. `program` holds the
// cases that were built with it, in case it needs them. Gives Nothing if it does not come back.
// Throws DeviceSilent.
Yield triage(Job& job, size_t target, Failure failure, std::span<const Case> program = {});

// Completes `finding` from the failure, and adds it to the book and the news.
Yield add_finding(const Locked& shared, const Failure& failure, Finding finding);

// For triage, in case a later failure needs this test to have run before it.
void remember_run(Job& job, size_t target, const Case& test, const runner::Result& result);

}  // namespace clhunt::campaign
