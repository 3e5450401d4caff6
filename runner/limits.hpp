#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <exception>

namespace clhunt::runner {

using Seconds = std::chrono::duration<double>;
struct Onlooker;

struct Limits {
  // For one phase of one test. It counts CPU time, or time without progress, so that a loaded
  // machine does not look like a hang.
  Seconds timeout{15};
  size_t memory_bytes = size_t{4} << 30;
  // Off, buffers have their exact sizes, which a driver's own bounds checks need.
  bool guard_zones = true;
  // Off, a worker that has grown or worked long is replaced before the next build.
  bool keeps_worker = false;
  bool keeps_outputs = false;  // fills Result::outputs
  // Once either holds, a run throws Interrupted within a fraction of a second.
  const std::atomic<bool>* stop = nullptr;
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  const Onlooker* onlooker = nullptr;
  const std::atomic<uint64_t>* blocks_reached = nullptr;  // in the driver, by a coverage::Meter

  bool should_stop() const {
    return (stop != nullptr && stop->load()) || std::chrono::steady_clock::now() >= deadline;
  }
};

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

}  // namespace clhunt::runner
