// What is under test: one device of one driver, or an offline compiler.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runner/device.hpp"

namespace clhunt::runner {

struct DriverDevice {
  std::string library;      // the only driver that the worker loads
  uint32_t index = 0;       // among all devices of that driver
  bool on_request = false;  // rusticl shows it only when asked for llvmpipe, and then no other
};

struct OfflineCompiler {
  std::string command;  // for the shell; {} stands for the source file, {options} for the options
};

struct Target {
  std::variant<DriverDevice, OfflineCompiler> backend;
  std::vector<std::string> environment;  // "K=V"
  Device device;                         // for a compiler: baseline capabilities
  std::string driver;                    // "PoCL"; the key of a recorded outcome, with `version`
  std::string version;
  std::vector<std::string> selector;  // the command-line words that choose this target again

  std::string label() const { return version.empty() ? driver : driver + " " + version; }
  // What the driver compiles for: the processor of a CPU driver, or else the device.
  std::string hardware() const;
  bool only_builds() const { return std::holds_alternative<OfflineCompiler>(backend); }
};

// TARGET on the command line.
struct TargetRequest {
  std::vector<std::string> devices;
  std::vector<std::string> libraries;
  std::vector<std::string> compilers;
  std::vector<std::string> environment;

  bool names_none() const { return devices.empty() && libraries.empty() && compilers.empty(); }
};

inline constexpr std::string_view kNoDeviceAdvice =
    "no OpenCL device found: install a driver (on Debian, pocl-opencl-icd), or name one with --icd";

struct Inventory {
  std::vector<Target> targets;
  std::vector<std::string> problems;  // drivers that failed to load, one message each
};

// Asks each installed driver in a worker of its own, so a broken one hides no other.
Inventory installed_devices(const std::vector<std::string>& environment);

// The targets named, or every installed device if none is. Throws InputError.
std::vector<Target> resolve_targets(const TargetRequest& request);
// The one target named, or the first installed device. Throws InputError.
Target resolve_target(const TargetRequest& request);

}  // namespace clhunt::runner
