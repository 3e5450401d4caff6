#include "capture/layer/flight.hpp"

#include "capture/layer/step.hpp"
#include "capture/layer/waiting.hpp"

namespace clhunt::capture::layer {

WaitList Flight::prepare(WaitList programs) {
  inputs_.emplace().start(queue_, regions_, programs);
  flush(queue_);
  if (await([this] { return inputs_->is_done(); })) {
    report_inputs();
    inputs_.reset();
    return programs;
  }
  launch_.inputs = protocol::Inputs::NotReady;
  const auto accepted = ask<protocol::Accepted>(launch_);
  launch_.step = accepted.step;
  wants_outputs_ = accepted.wants_outputs;
  if (!start_watcher()) return programs;
  wait_list_.assign(programs.events, programs.events + programs.count);
  wait_list_.push_back(nullptr);
  gate_.reset(next.clCreateUserEvent(queue_.context, nullptr));
  if (!gate_) return programs;
  wait_list_.back() = gate_.get();
  return {programs.count + 1, wait_list_.data()};
}

void Flight::report_inputs() {
  std::optional<std::vector<protocol::Output>> contents = inputs_->finish();
  launch_.inputs = contents ? protocol::Inputs::Copied : protocol::Inputs::Unreadable;
  if (contents) {
    for (protocol::Output& each : *contents)
      protocol::buffer_of(launch_.arguments[each.position])->contents = std::move(each.contents);
  }
  const auto accepted = ask<protocol::Accepted>(launch_, inputs_->copies());
  launch_.step = accepted.step;
  wants_outputs_ = accepted.wants_outputs;
}

void Flight::forwarded(cl_int code, Owned<cl_event> event) {
  kernel_ = std::move(event);
  if (!kernel_) {
    open_gate();
    return end_step(launch_.step, code);
  }
  if (gate_) tell(protocol::Queued{launch_.step});
  std::erase_if(regions_, [](const Region& region) { return !region.is_written; });
  cl_event kernel = kernel_.get();
  if (wants_outputs_) outputs_.emplace().start(queue_, regions_, {1, &kernel});
}

void Flight::report_outputs() {
  std::optional<std::vector<protocol::Output>> contents = outputs_->finish();
  if (contents && !outputs_->may_be_overtaken())
    ask<protocol::Noted>(protocol::Outputs{launch_.step, std::move(*contents)}, outputs_->copies());
}

bool Flight::advance() {
  if (inputs_) {
    if (!inputs_->is_done()) return false;
    if (gate_) record([this] { report_inputs(); });
    inputs_.reset();
    open_gate();
  }
  if (kernel_) {
    const cl_int status = status_of(kernel_);
    if (status > CL_COMPLETE) return false;
    end_step(launch_.step, status);
    kernel_.reset();
  }
  if (outputs_) {
    if (!outputs_->is_done()) return false;
    record([this] { report_outputs(); });
    outputs_.reset();
  }
  return true;
}

void Flight::open_gate() noexcept {
  if (const Owned<cl_event> gate = std::move(gate_))
    next.clSetUserEventStatus(gate.get(), CL_COMPLETE);
}

void Flight::retain_queue() {
  if (next.clRetainCommandQueue(queue_.handle) == CL_SUCCESS) retained_.reset(queue_.handle);
}

}  // namespace clhunt::capture::layer
