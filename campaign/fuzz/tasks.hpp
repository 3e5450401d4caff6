// The two things that a job does. Both throw runner::Interrupted when the campaign must stop.
#pragma once

#include "campaign/fuzz/job.hpp"

namespace clhunt::campaign {

// Generates a unit of tests, runs them and triages their failures.
void perform(Job& job, FuzzTask task);
// Reduces a finding, and learns what a maintainer will ask about it.
void perform(Job& job, ReduceTask task);

}  // namespace clhunt::campaign
