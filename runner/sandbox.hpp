// One program under the supervisor, with its scratch folder, on this machine or on the far side of
// a link. The supervisor confines it; the sandbox enforces the limits on time, memory and output.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runner/ending.hpp"
#include "runner/limits.hpp"
#include "runner/machine_fault.hpp"
#include "runner/target.hpp"

namespace clhunt::runner {

struct ScratchFile {
  std::string name;
  std::string contents;
};

// What runs in a sandbox.
struct Prisoner {
  std::vector<std::string> command;      // empty for clhunt's worker
  std::vector<std::string> environment;  // "K=V"
  std::optional<DriverDevice> driver;    // the only one that its ICD loader sees
  std::vector<ScratchFile> files;
};

class Sandbox {
 public:
  virtual ~Sandbox() = default;
  virtual bool is_running() = 0;

  // Both kill the program unless it answers in time. They throw Interrupted when told to stop, and
  // MachineFault for a failure that is not the program's.
  virtual Ending request(const protocol::Request& message, Phase phase, const Limits& limits) = 0;
  virtual Ending await_ending(Phase phase, const Limits& limits) = 0;

  virtual Seconds cpu_used() const = 0;
  // With its scratch files, if they lie in memory.
  virtual size_t resident_bytes() const = 0;
};

// On this machine if `far` is null. Throws MachineFault.
std::unique_ptr<Sandbox> start_sandbox(const Prisoner& prisoner,
                                       const std::shared_ptr<link::FarSide>& far,
                                       const Limits& limits);

}  // namespace clhunt::runner
