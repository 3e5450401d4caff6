// Failures that are the machine's or the sandbox's, and say nothing about a driver.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "runner/ending.hpp"

namespace clhunt::runner {

// No test can be trusted until the user has mended what the message names.
class MachineFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The far side of --via has gone, or makes no sense. That may pass.
class LinkLost : public MachineFault {
 public:
  using MachineFault::MachineFault;
};

// Changes whenever this machine starts.
std::string current_boot();

// What is known of one sandbox, since its start.
struct Surroundings {
  std::filesystem::path scratch;
  std::vector<std::string> environment;  // "K=V", on top of ours
  std::vector<std::string> denied_paths;
  int limit_signal = 0;  // SIGXFSZ or SIGXCPU, if any of its processes got one
};

// Why the machine or the sandbox may have caused an ending that was no success.
std::optional<std::string> find_machine_fault(const Ending& ending,
                                              const Surroundings& surroundings);

}  // namespace clhunt::runner
