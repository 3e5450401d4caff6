#include "testcase/api/ordering.hpp"

#include "testcase/input_error.hpp"

namespace clhunt::api {

Ordering::Queue& Ordering::queue_named(const std::string& name) {
  if (!queues_.contains(name)) throw InputError("there is no queue " + name);
  return queues_.at(name);
}

const Ordering::Event& Ordering::event_named(const std::string& name) const {
  if (!events_.contains(name)) throw InputError("there is no event " + name);
  return events_.at(name);
}

void Ordering::add_queue(const Call& call) {
  queues_[call.name] = {.in_order = !call.has(Flag::OutOfOrder)};
}

void Ordering::add_user_event(const Call& call, size_t index) {
  events_[call.name] = {.index = index};
  unset_.set(index);
}

CallSet Ordering::enqueue(const Call& call, size_t index) {
  Queue& queue = queue_named(call.queue);
  CallSet before = complete_ | queue.fence;
  for (const std::string& name : call.after) {
    const Event& event = event_named(name);
    const bool crosses = !event.queue.empty() && event.queue != call.queue;
    if (crosses && queue_named(event.queue).unflushed[event.index] && !complete_[event.index])
      throw InputError(event.queue + " must be flushed before another queue waits for " + name);
    before |= event.implies;
  }
  if ((call.verb == Verb::Marker || call.verb == Verb::Barrier) && call.after.empty())
    before |= queue.all;

  const CallSet implies = CallSet(before).set(index);
  queue.all |= implies;
  queue.unflushed.set(index);
  if (queue.in_order || call.verb == Verb::Barrier) queue.fence |= implies;
  if (!call.name.empty()) events_[call.name] = {index, call.queue, implies};
  if (call.has(Flag::Blocking)) {
    require_no_open_gate();
    // Before OpenCL 2.0 a blocking write only promises that its source can be reused.
    if (call.verb != Verb::Write) complete_ |= implies;
  }
  return before;
}

void Ordering::flush(const std::string& queue) {
  require_no_open_gate();  // nothing says that a flush may not run the commands
  queue_named(queue).unflushed.reset();
}

void Ordering::finish(const std::string& queue) {
  flush(queue);
  complete_ |= queue_named(queue).all;
}

void Ordering::wait(const std::string& event) {
  require_no_open_gate();
  complete_ |= event_named(event).implies;
}

void Ordering::set(const std::string& event) {
  const size_t index = event_named(event).index;
  if (!unset_[index]) throw InputError(event + " is not a user event that is still to be set");
  unset_.reset(index);
}

void Ordering::release(const std::string& event) {
  if (unset_[event_named(event).index]) throw InputError(event + " is released before it is set");
  events_.erase(event);
}

void Ordering::require_no_open_gate() const {
  if (unset_.any()) throw InputError("a user event must be set first");
}

}  // namespace clhunt::api
