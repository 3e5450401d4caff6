#pragma once

#include "capture/layer/regions.hpp"

namespace clhunt::capture::layer {

// One launch, from the copy of its inputs to the copy of its outputs.
//
// If the inputs are not ready when the program enqueues it, the kernel also waits for a user event
// of the layer's, the gate, which opens once they are on disk.
class Flight {
 public:
  Flight(const Queue& queue, protocol::Launch launch, std::vector<Region> regions)
      : queue_(queue), launch_(std::move(launch)), regions_(std::move(regions)) {}

  // Before the call is forwarded. Gives the wait list to forward.
  WaitList prepare(WaitList programs);
  // After it. `event` is the layer's own reference, or null if the driver gave the error `code`.
  void forwarded(cl_int code, Owned<cl_event> event);

  // Does what can be done without waiting. True once nothing is left.
  bool advance();
  bool is_gated() const { return gate_ != nullptr; }
  bool lacks_only_outputs() const { return !gate_ && !kernel_ && outputs_; }
  void open_gate() noexcept;

  const Queue& queue() const { return queue_; }
  // For a flight that outlasts its call.
  void retain_queue();

 private:
  void report_inputs();
  void report_outputs();

  Queue queue_;
  Owned<cl_command_queue> retained_;
  protocol::Launch launch_;
  std::vector<Region> regions_;
  bool wants_outputs_ = false;
  std::vector<cl_event> wait_list_;
  std::optional<Reading> inputs_;
  Owned<cl_event> gate_;
  Owned<cl_event> kernel_;
  std::optional<Reading> outputs_;
};

}  // namespace clhunt::capture::layer
