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

void Callbacks::expect_completion(cl_event event, std::function<void()> action) {
  ++awaited_;
  const auto on_complete = [](cl_event /*event*/, cl_int /*status*/, void* slot) {
    const Slot& entered = enter(slot, "an event");
    if (entered.action) entered.action();
    --entered.owner->awaited_;
  };
  Slot& slot = add_slot(nullptr, {});
  slot.action = std::move(action);
  check(clSetEventCallback(event, CL_COMPLETE, on_complete, &slot), "clSetEventCallback");
}

void Callbacks::expect_destruction(cl_mem buffer, HostMemory& lender, const Loan& loan) {
  const auto on_destroyed = [](cl_mem /*buffer*/, void* slot) {
    const Slot& entered = enter(slot, "a destructor");
    entered.lender->take_back(entered.loan);
  };
  check(clSetMemObjectDestructorCallback(buffer, on_destroyed, &add_slot(&lender, loan)),
        "clSetMemObjectDestructorCallback");
}

void Callbacks::await_completions(uint32_t patience_ms) const {
  await_callbacks(awaited_, patience_ms);
}

// Counted rather than timed, so that the wait stretches on a loaded machine.
void await_callbacks(const std::atomic<size_t>& count, uint32_t patience_ms) {
  for (uint32_t polls = 0; count > 0; ++polls) {
    if (polls == patience_ms)
      end_with({"an event callback was never called", 0, protocol::Blame::Driver, {}});
    ::usleep(1000);
    report_progress();
  }
}

}  // namespace clhunt::runner::worker
