// The things that a job does, and the choice between them. Each throws runner::Interrupted when the
// campaign must stop.
#pragma once

#include <variant>

#include "campaign/fuzz/job.hpp"

namespace clhunt::campaign {

// Generates a unit of tests, runs them and triages their failures.
struct FuzzTask {
  size_t target = 0;
  Unit unit;        // has tests already if an earlier run left it unfinished
  size_t size = 0;  // tests to put into it
};
// Runs a finding of an earlier run again, to see whether it is fixed.
struct RecheckTask {
  size_t target = 0;
  size_t failure = 0;
};
// Compares a failure with the bugs that have become known since it came.
struct SortTask {
  size_t target = 0;
  size_t failure = 0;
};
// Gives a failure its turn at being reduced, and then asks it every experiment.
struct ReduceTask {
  size_t target = 0;
  size_t failure = 0;
  runner::Seconds turn{0};
};
enum class NoTask : uint8_t { NotYet, NeverAgain };
using Task = std::variant<FuzzTask, RecheckTask, SortTask, ReduceTask, NoTask>;

Task next_task(const Plan& plan, const Locked& shared);

void perform(Job& job, FuzzTask task);
void perform(Job& job, RecheckTask task);
void perform(Job& job, SortTask task);
void perform(Job& job, ReduceTask task);

// A copy of a stored failure with its case. Nothing if that is lost.
std::optional<Specimen> take_specimen(const Job& job, size_t failure);

}  // namespace clhunt::campaign
