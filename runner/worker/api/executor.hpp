// In: a valid host-API program. Out: a return if all went well; else a reply that names the
// failure, or a fault with the driver's stack.
#pragma once

#include "runner/worker/api/callbacks.hpp"

namespace clhunt::runner::worker {

class ApiExecutor {
 public:
  void run(const Session& session, const protocol::RunApi& request);

 private:
  HostMemory memory_;
  Callbacks callbacks_;
  Program program_;  // built once, by the first run that has a kernel
};

}  // namespace clhunt::runner::worker
