// The two things that a job does, and the choice between them.
#pragma once

#include <variant>

#include "campaign/fuzz/job.hpp"

namespace clhunt::campaign {

struct FuzzTask {
  size_t target = 0;
  Unit unit;        // has tests already if an earlier run left it unfinished
  size_t size = 0;  // tests to put into it
};
struct ReduceTask {
  size_t target = 0;
  Finding finding;
  runner::Seconds turn{0};
};
enum class NoTask : uint8_t { NotYet, NeverAgain };
using Task = std::variant<FuzzTask, ReduceTask, NoTask>;

Task next_task(const Plan& plan, const Locked& shared);

// Generates a unit of tests, runs them and triages their failures. Throws runner::Interrupted when
// the campaign must stop.
void perform(Job& job, FuzzTask task);
// Gives a finding its turn at being reduced, and learns what a maintainer will ask about it.
void perform(Job& job, ReduceTask task);

}  // namespace clhunt::campaign
