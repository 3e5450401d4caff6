// What is under test: one device of one driver, or an offline compiler.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runner/device.hpp"

namespace clhunt::runner {

namespace link {
class FarSide;
}

struct DriverDevice {
  std::string library;      // the only driver that the worker loads
  uint32_t index = 0;       // among all devices of that driver
  bool on_request = false;  // rusticl shows it only when asked for llvmpipe, and then no other
};

struct OfflineCompiler {
  std::string command;  // for the shell; {} stands for the source file, {options} for the options
};

// What becomes of a launch on a device.
enum class Launches : uint8_t {
  Run,
  Forbidden,   // --build-only
  RunNothing,  // the device accepts it and compiles, as under drm-shim
};

struct Target {
  std::variant<DriverDevice, OfflineCompiler> backend;
  std::vector<std::string> environment;  // "K=V"
  Device device;                         // for a compiler: baseline capabilities
  std::string driver;                    // "PoCL"; the key of a recorded outcome, with `version`
  std::string version;
  std::vector<std::string> selector;  // the command-line words that choose this target again
  Launches launches = Launches::Run;
  std::string producer;                // the command of --spirv; it runs on this machine
  std::shared_ptr<link::FarSide> far;  // null if the backend is on this machine

  std::string label() const;
  // What the driver compiles for: the processor of a CPU driver, or else the device.
  std::string hardware() const;
  bool is_compiler() const { return std::holds_alternative<OfflineCompiler>(backend); }
  bool only_builds() const { return is_compiler() || launches == Launches::Forbidden; }
  bool runs_kernels() const { return !is_compiler() && launches == Launches::Run; }
  // llvmpipe may pose as a GPU.
  bool runs_on_processor() const { return device.is_cpu || device.name.starts_with("llvmpipe"); }
  bool takes_modules() const { return device.capabilities.has(feature::spirv_version("1.0")); }
};

// TARGET on the command line.
struct TargetRequest {
  std::vector<std::string> devices;
  std::vector<std::string> libraries;
  std::vector<std::string> compilers;
  std::vector<std::string> environment;
  bool build_only = false;
  std::optional<std::string> spirv;
  std::optional<std::string> via;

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

enum class Wanted : uint8_t {
  Installed,  // every installed device, if any, and the drivers that do not load
  Named,      // the targets named, or every installed device if none is
  One,        // the one target named, or the first installed device
};

// These throw InputError.
Inventory find_targets(const TargetRequest& request, Wanted wanted);
// On this machine, and without regard to --build-only and --spirv.
Inventory find_local_targets(const TargetRequest& request, Wanted wanted);

inline std::vector<Target> resolve_targets(const TargetRequest& request) {
  return find_targets(request, Wanted::Named).targets;
}
inline Target resolve_target(const TargetRequest& request) {
  return find_targets(request, Wanted::One).targets.front();
}

}  // namespace clhunt::runner
