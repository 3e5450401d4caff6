// Which of one thread's commands are sure to be complete before which, and when the host knows.
#pragma once

#include <bitset>
#include <map>

#include "testcase/api/program.hpp"

namespace clhunt::api {

inline constexpr size_t kMostCalls = 256;  // of a thread
using CallSet = std::bitset<kMostCalls>;   // by index in the thread

// Each throws InputError for a call that is not valid here.
class Ordering {
 public:
  void add_queue(const Call& call);
  void add_user_event(const Call& call, size_t index);
  // Gives the commands that are complete when this one starts.
  CallSet enqueue(const Call& call, size_t index);
  void flush(const std::string& queue);
  void finish(const std::string& queue);
  void wait(const std::string& event);
  void set(const Call& call);
  void release_event(const Call& call);
  // For a call that releases something else, at once or in a callback.
  void release_other(const Call& call);

  // For a call that may block, which a user event that nobody is about to set forbids.
  void require_no_open_gate() const;
  const CallSet& complete() const { return complete_; }

 private:
  struct Queue {
    bool in_order = true;
    CallSet all;    // its commands, and what they follow
    CallSet fence;  // what its next command follows
    CallSet unflushed;
  };
  struct Event {
    size_t index = 0;
    std::string queue;         // none for a user event
    CallSet implies;           // what is complete once it is
    bool is_released = false;  // by its own callback, so it lives until it is set
  };

  Queue& queue_named(const std::string& name);
  const Event& event_named(const std::string& name) const;
  // The event whose callback makes the call.
  const Event& trigger_of(const Call& call) const;

  std::map<std::string, Queue> queues_;
  std::map<std::string, Event> events_;
  CallSet complete_;
  CallSet unset_;
  CallSet set_by_callbacks_;
  bool callbacks_release_ = false;  // something other than events
};

}  // namespace clhunt::api
