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

const Ordering::Event& Ordering::trigger_of(const Call& call) const {
  if (call.after.size() != 1) throw InputError("a callback belongs to one event");
  return event_named(call.after.front());
}

void Ordering::add_queue(const Call& call) {
  queues_[call.name] = {.in_order = !call.has(Flag::OutOfOrder)};
}

void Ordering::add_user_event(const Call& call, size_t index) {
  if (callbacks_release_) throw InputError("a callback may release a buffer while it is unset");
  events_[call.name] = {.index = index, .implies = CallSet().set(index)};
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

void Ordering::set(const Call& call) {
  const size_t index = event_named(call.object).index;
  if (!unset_[index])
    throw InputError(call.object + " is not a user event that is still to be set");
  if (!call.after.empty()) {
    const Event& trigger = trigger_of(call);
    // Nothing older can be held up by it, even on a device that runs all commands in one order.
    if (trigger.index >= index)
      throw InputError("only an older event's callback may set " + call.object);
    if (!trigger.queue.empty() && queue_named(trigger.queue).unflushed[trigger.index] &&
        !complete_[trigger.index])
      throw InputError(trigger.queue + " must be flushed before its callback sets " + call.object);
    events_.at(call.object).implies |= trigger.implies;
    set_by_callbacks_.set(index);
  }
  unset_.reset(index);
  if (events_.at(call.object).is_released) events_.erase(call.object);
}

void Ordering::release_event(const Call& call) {
  const Event& event = event_named(call.object);
  const bool releases_itself = !call.after.empty() && &trigger_of(call) == &event;
  if (event.is_released) throw InputError(call.object + " is released twice");
  if (!unset_[event.index]) {
    events_.erase(call.object);
  } else if (releases_itself) {
    events_.at(call.object).is_released = true;
  } else {
    throw InputError(call.object + " is released before it is set");
  }
}

void Ordering::release_other(const Call& call) {
  CallSet open = unset_ | (set_by_callbacks_ & ~complete_);
  if (!call.after.empty()) {
    open &= ~trigger_of(call).implies;
    callbacks_release_ = true;
  }
  if (open.any()) throw InputError("a user event must be set first");
}

void Ordering::require_no_open_gate() const {
  if (unset_.any()) throw InputError("a user event must be set first");
}

}  // namespace clhunt::api
