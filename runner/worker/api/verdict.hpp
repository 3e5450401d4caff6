// How the threads of a host-API program tell clhunt of its progress and its first failure.
#pragma once

#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

// Replies, and then waits to be killed. Nothing unwinds, since the driver and the other threads may
// still use what that would free.
[[noreturn]] void end_with(const protocol::CallFailed& failure);

// Ends the run from inside the scope of whatever `step` uses.
template <typename Step>
void or_end(const Step& step) {
  try {
    step();
  } catch (const CallError& error) {
    end_with(error.failure);
  }
}

// Restarts clhunt's timer, so that many rounds are not taken for a hang.
void report_progress();

}  // namespace clhunt::runner::worker
