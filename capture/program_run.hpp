// Runs the user's program as a shell would, with the layer, and serves its processes.
#pragma once

#include "capture/capture.hpp"

namespace clhunt::capture {

struct Peer {
  int socket = -1;
  int pid = 0;
};

struct Service {
  // A message waits on the socket. Throws Disconnected.
  std::function<void(const Peer&)> serve;
  std::function<void()> on_connection;
  // The oldest step of this process that has not ended, or None.
  std::function<protocol::StepId(int pid)> oldest_step;
};

// Throws InputError if the program cannot be started.
Ending run_program(const Options& options, const Service& service);

}  // namespace clhunt::capture
