// Takes a launch's data to a worker, and brings back what the kernel has made of it.
#pragma once

#include <functional>
#include <span>

#include "runner/ending.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::runner {

// What became of one buffer or image.
struct Aftermath {
  std::optional<Elements> changed;     // nothing if it is as it was
  std::optional<int64_t> stray_write;  // the first changed guard byte, from the buffer's start
};

struct Launched {
  Ending ending;
  // If the ending is protocol::Done, one for each binding. None if the worker's answer made no
  // sense.
  std::vector<Aftermath> memory;
};

// Sends one request, and gives how it ended.
using Ask = std::function<Ending(const protocol::Request&, Phase)>;

// `request` lacks its arguments and areas. Each piece of a long buffer is a request of its own, so
// moving data never counts as a hang.
Launched launch_in_worker(const KernelRun& test, std::span<const testcase::Binding> bindings,
                          protocol::RunKernel request, const Ask& ask);

}  // namespace clhunt::runner
