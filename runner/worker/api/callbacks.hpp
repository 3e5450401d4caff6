// Counts the driver's calls back. It may make them at any later time, so this outlives the runs.
#pragma once

#include <atomic>
#include <functional>
#include <list>

#include "runner/worker/api/host_memory.hpp"
#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

class Callbacks {
 public:
  // The action, if any, runs in the callback.
  void expect_completion(cl_event event, std::function<void()> action = {});
  // The loan is taken back when the driver says that the buffer is gone.
  void expect_destruction(cl_mem buffer, HostMemory& lender, const Loan& loan);
  // For when every command is complete. Ends the run if an event's callback does not come.
  void await_completions(uint32_t patience_ms) const;

 private:
  struct Slot {
    Callbacks* owner = nullptr;
    HostMemory* lender = nullptr;
    Loan loan;
    std::function<void()> action;
    std::atomic<bool> called = false;
  };

  Slot& add_slot(HostMemory* lender, const Loan& loan);
  static Slot& enter(void* slot, const char* kind);

  std::mutex mutex_;
  std::list<Slot> slots_;
  std::atomic<size_t> awaited_ = 0;
};

// Waits for callbacks to bring the count to zero. Ends the run if they do not.
void await_callbacks(const std::atomic<size_t>& count, uint32_t patience_ms);

}  // namespace clhunt::runner::worker
