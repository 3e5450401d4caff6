#include "runner/worker/api/round.hpp"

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
  } else if (call.verb == api::Verb::Queue || makes_memory(call.verb)) {
    objects_.create(call, call.data + salt_);
  } else {
    perform_on_host(call);
  }
  if (call.has(api::Flag::Blocking)) settle(index_);
  for (const uint32_t command : call.completes) settle(command);
  ++index_;
}

void Round::perform_on_host(const api::Call& call) {
  switch (call.verb) {
    case api::Verb::UserEvent:
      events_[call.name] =
          create<Event>("clCreateUserEvent", clCreateUserEvent, stage_.session.context.get());
      return;
    case api::Verb::Flush: return check(clFlush(objects_.queue(call.queue)), "clFlush");
    case api::Verb::Finish:
      unfinished_queues_.erase(call.queue);
      return check(clFinish(objects_.queue(call.queue)), "clFinish");
    case api::Verb::Wait: {
      cl_event event = events_.at(call.object).get();
      return check(clWaitForEvents(1, &event), "clWaitForEvents");
    }
    case api::Verb::Set:
      return check(clSetUserEventStatus(events_.at(call.object).get(), CL_COMPLETE),
                   "clSetUserEventStatus");
    case api::Verb::Release: events_.erase(call.object); return objects_.release(call.object);
    case api::Verb::Build:
      built_program_ = build_api_program(stage_.session);
      built_kernel_ = create_api_kernel(built_program_.get());
      kernel_ = built_kernel_.get();
      return;
    default: return churn_heap(call.size, salt_ + index_);
  }
}

void Round::enqueue(const api::Call& call) {
  std::vector<cl_event> after;
  after.reserve(call.after.size());
  for (const std::string& name : call.after) after.push_back(events_.at(name).get());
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
  if (!call.name.empty()) events_[call.name] = std::move(owner);
}

void Round::end() {
  for (const std::string& name : unfinished_queues_)
    check(clFinish(objects_.queue(name)), "clFinish");
  while (!transfers_.empty()) settle(transfers_.begin()->first);
}

}  // namespace clhunt::runner::worker
