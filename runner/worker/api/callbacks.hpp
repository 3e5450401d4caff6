// Counts the driver's calls back. It may make them at any later time, so this outlives the runs.
#pragma once

#include <atomic>
#include <list>

#include "runner/worker/api/host_memory.hpp"
#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

class Callbacks {
 public:
  void expect_completion(cl_event event);
  // The loan is taken back when the driver says that the buffer is gone.
  void expect_destruction(cl_mem buffer, HostMemory& lender, const Loan& loan);
  // For when every command is complete. Ends the run if an event's callback does not come.
  void await_completions(uint32_t patience_ms) const;

 private:
  struct Slot {
    Callbacks* owner = nullptr;
    HostMemory* lender = nullptr;
    Loan loan;
    std::atomic<bool> called = false;
  };

  Slot& add_slot(HostMemory* lender, const Loan& loan);
  static Slot& enter(void* slot, const char* kind);

  std::mutex mutex_;
  std::list<Slot> slots_;
  std::atomic<size_t> awaited_ = 0;
};

}  // namespace clhunt::runner::worker
