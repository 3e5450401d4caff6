#include "runner/worker/api/round.hpp"

#include "runner/worker/api/verdict.hpp"
#include "runner/worker/program.hpp"

namespace clhunt::runner::worker {

Program build_api_program(const Session& session) {
  return build_program(session, {std::string(api::kKernelSource)});
}

Kernel create_api_kernel(cl_program program) {
  return create<Kernel>("clCreateKernel", clCreateKernel, program, "mix_bytes");
}

void Round::perform(const api::Call& call) {
  if (is_command(call.verb)) {
    enqueue(call);
  } else if (!call.after.empty()) {
    defer(call);
  } else if (call.verb == api::Verb::Queue || makes_memory(call.verb)) {
    objects_.create(call, call.data + salt_);
  } else {
    perform_on_host(call);
  }
  if (call.has(api::Flag::Blocking)) settle(index_);
  for (const uint32_t command : call.completes) settle(command);
  ++index_;
}

void Round::add_event(const std::string& name, Event event) {
  events_[name] = event.get();
  owned_events_[name] = std::move(event);
}

void Round::defer(const api::Call& call) {
  const auto on_trigger = [&](auto action) {
    ++deferred_;
    stage_.callbacks.expect_completion(events_.at(call.after.front()), [this, action] {
      action();
      --deferred_;
    });
  };
  if (call.verb == api::Verb::Set) {
    // The host may see the event complete, and release it, before this call has returned.
    cl_event event = events_.at(call.object);
    check(clRetainEvent(event), "clRetainEvent");
    on_trigger([event] {
      or_end([&] { check(clSetUserEventStatus(event, CL_COMPLETE), "clSetUserEventStatus"); });
      clReleaseEvent(event);
    });
  } else if (call.object.starts_with('e')) {
    on_trigger([event = owned_events_.at(call.object).release()] { clReleaseEvent(event); });
  } else {
    on_trigger(
        [memory = objects_.memory(call.object).handle.release()] { clReleaseMemObject(memory); });
  }
}

void Round::perform_on_host(const api::Call& call) {
  switch (call.verb) {
    case api::Verb::Context:
      own_session_.device = stage_.session->device;
      own_session_.context = create<Context>("clCreateContext", clCreateContext, nullptr, 1U,
                                             &own_session_.device, nullptr, nullptr);
      stage_.session = &own_session_;
      return;
    case api::Verb::UserEvent:
      add_event(call.name, create<Event>("clCreateUserEvent", clCreateUserEvent,
                                         stage_.session->context.get()));
      if (call.has(api::Flag::Callback)) stage_.callbacks.expect_completion(events_.at(call.name));
      return;
    case api::Verb::Flush: return check(clFlush(objects_.queue(call.queue)), "clFlush");
    case api::Verb::Finish:
      unfinished_queues_.erase(call.queue);
      return check(clFinish(objects_.queue(call.queue)), "clFinish");
    case api::Verb::Wait:
      return check(clWaitForEvents(1, &events_.at(call.object)), "clWaitForEvents");
    case api::Verb::Set:
      return check(clSetUserEventStatus(events_.at(call.object), CL_COMPLETE),
                   "clSetUserEventStatus");
    case api::Verb::Release: owned_events_.erase(call.object); return objects_.release(call.object);
    case api::Verb::Build:
      built_program_ = build_api_program(*stage_.session);
      built_kernel_ = create_api_kernel(built_program_.get());
      kernel_ = built_kernel_.get();
      return;
    default: return churn_heap(call.size, salt_ + index_);
  }
}

void Round::enqueue(const api::Call& call) {
  std::vector<cl_event> after;
  after.reserve(call.after.size());
  for (const std::string& name : call.after) after.push_back(events_.at(name));
  cl_event event = nullptr;
  const bool wants_event = !call.name.empty() || call.has(api::Flag::Callback);
  const Enqueue in{objects_.queue(call.queue), static_cast<cl_uint>(after.size()),
                   after.empty() ? nullptr : after.data(), wants_event ? &event : nullptr};
  unfinished_queues_.insert(call.queue);
  switch (call.verb) {
    case api::Verb::Fill: fill(call, in); break;
    case api::Verb::Copy: copy(call, in); break;
    case api::Verb::Kernel: launch(call, in); break;
    case api::Verb::Map: map(call, in); break;
    case api::Verb::Unmap: unmap(call, in); break;
    case api::Verb::Marker:
      check(clEnqueueMarkerWithWaitList(in.queue, in.count, in.after, in.event),
            "clEnqueueMarkerWithWaitList");
      break;
    case api::Verb::Barrier:
      check(clEnqueueBarrierWithWaitList(in.queue, in.count, in.after, in.event),
            "clEnqueueBarrierWithWaitList");
      break;
    default: transfer(call, in);
  }
  Event owner(event);
  if (call.has(api::Flag::Callback)) stage_.callbacks.expect_completion(event);
  if (!call.name.empty()) add_event(call.name, std::move(owner));
}

void Round::end() {
  for (const std::string& name : unfinished_queues_)
    check(clFinish(objects_.queue(name)), "clFinish");
  while (!transfers_.empty()) settle(transfers_.begin()->first);
  await_callbacks(deferred_, stage_.callback_patience_ms);
}

}  // namespace clhunt::runner::worker
