// One round of one thread over its calls.
#pragma once

#include <set>

#include "runner/worker/api/objects.hpp"

namespace clhunt::runner::worker {

using Event = Handle<cl_event, clReleaseEvent>;

Program build_api_program(const Session& session);
Kernel create_api_kernel(cl_program program);

// The calls must be those of a valid program, in order. Each function throws CallError.
class Round {
 public:
  // `salt` makes the data differ between threads and rounds, so that stale bytes show.
  Round(const Stage& stage, Objects& shared, cl_kernel kernel, size_t salt)
      : stage_(stage), objects_(stage_, &shared), kernel_(kernel), salt_(salt) {}

  void perform(const api::Call& call);
  // Waits for all commands, and for the callbacks that set or release.  The destructor releases
  // what is left.
  void end();

 private:
  // What every clEnqueue function takes.
  struct Enqueue {
    cl_command_queue queue;
    cl_uint count;
    const cl_event* after;
    cl_event* event;
  };
  struct Transfer {
    const api::Call* call;
    Loan loan;
    Bytes expected;  // none for a write
  };

  void perform_on_host(const api::Call& call);
  void add_event(const std::string& name, Event event);
  void defer(const api::Call& call);
  void enqueue(const api::Call& call);
  void transfer(const api::Call& call, const Enqueue& in);
  void fill(const api::Call& call, const Enqueue& in);
  void copy(const api::Call& call, const Enqueue& in);
  void launch(const api::Call& call, const Enqueue& in);
  void map(const api::Call& call, const Enqueue& in);
  void unmap(const api::Call& call, const Enqueue& in);
  void settle(size_t index);

  Session own_session_;  // first, so that its context is released last
  Stage stage_;
  Objects objects_;
  cl_kernel kernel_;
  size_t salt_;
  size_t index_ = 0;  // of the current call
  Program built_program_;
  Kernel built_kernel_;
  std::map<std::string, cl_event> events_;
  std::map<std::string, Event> owned_events_;  // those that no callback has taken over
  std::atomic<size_t> deferred_ = 0;
  std::map<size_t, Transfer> transfers_;
  std::set<std::string> unfinished_queues_;
};

}  // namespace clhunt::runner::worker
