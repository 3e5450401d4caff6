// Whether a program is valid under every schedule that OpenCL allows.
//
// Threads share only queues, and buffers that nobody writes, so each thread is judged alone. In a
// valid thread any two commands that conflict are ordered as they are written. So each read must
// return what it would if every command were done at once, which is how the executors check it.
#pragma once

#include <optional>

#include "testcase/api/program.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::api {

struct Flaw {
  int line = 0;
  std::string reason;
  bool unfinished = false;  // more calls at the thread's end could mend it
};

std::optional<Flaw> find_flaw(const HostProgram& program);

// A valid program, with Call::completes filled in.
HostProgram with_completions(HostProgram program);

// What the call needs that the device lacks, in words.
std::optional<std::string> missing_support(const Call& call, const Capabilities& device);

}  // namespace clhunt::api
