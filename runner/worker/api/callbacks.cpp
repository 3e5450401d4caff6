#include "runner/worker/api/callbacks.hpp"

#include <unistd.h>

#include "runner/worker/api/verdict.hpp"

namespace clhunt::runner::worker {

Callbacks::Slot& Callbacks::add_slot(HostMemory* lender, const Loan& loan) {
  const std::scoped_lock lock(mutex_);
  Slot& slot = slots_.emplace_back();
  slot.owner = this;
  slot.lender = lender;
  slot.loan = loan;
  return slot;
}

Callbacks::Slot& Callbacks::enter(void* slot, const char* kind) {
  Slot& entered = *static_cast<Slot*>(slot);
  if (entered.called.exchange(true))
    end_with({std::string(kind) + " callback was called twice", 0, protocol::Blame::Driver, {}});
  return entered;
}

void Callbacks::expect_completion(cl_event event) {
  ++awaited_;
  const auto on_complete = [](cl_event /*event*/, cl_int /*status*/, void* slot) {
    --enter(slot, "an event").owner->awaited_;
  };
  check(clSetEventCallback(event, CL_COMPLETE, on_complete, &add_slot(nullptr, {})),
        "clSetEventCallback");
}

void Callbacks::expect_destruction(cl_mem buffer, HostMemory& lender, const Loan& loan) {
  const auto on_destroyed = [](cl_mem /*buffer*/, void* slot) {
    const Slot& entered = enter(slot, "a destructor");
    entered.lender->take_back(entered.loan);
  };
  check(clSetMemObjectDestructorCallback(buffer, on_destroyed, &add_slot(&lender, loan)),
        "clSetMemObjectDestructorCallback");
}

// Counted rather than timed, so that the wait stretches on a loaded machine.
void Callbacks::await_completions(uint32_t patience_ms) const {
  for (uint32_t polls = 0; awaited_ > 0; ++polls) {
    if (polls == patience_ms)
      end_with({"an event callback was never called", 0, protocol::Blame::Driver, {}});
    ::usleep(1000);
    report_progress();
  }
}

}  // namespace clhunt::runner::worker
