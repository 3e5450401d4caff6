#include "runner/inventory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <future>

#include "runner/classify.hpp"
#include "runner/driver_messages.hpp"
#include "runner/loader.hpp"
#include "runner/local_sandbox.hpp"

namespace clhunt::runner {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kListingTimeout{30};
constexpr size_t kLongestDeviceText = 8192;

// Names go into headers and terminals, one line each.
void clean(std::string& text) {
  text = printable(text.substr(0, kLongestDeviceText), kLongestDeviceText);
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  text.erase(text.find_last_not_of(' ') + 1);
}

// On a GPU the compiler differs by chip, so there the device belongs to the driver's name.
std::string driver_name(const Device& device) {
  std::string name = device.platform;
  if (name == "Portable Computing Language") name = "PoCL";
  if (name == "Intel(R) OpenCL") name = "Intel CPU";
  const bool software = device.is_cpu || device.name.starts_with("llvmpipe");
  return software ? name : fmt::format("{} ({})", name, device.name);
}

// rusticl leaves the driver version empty in some releases.
std::string driver_version(const Device& device) {
  if (device.driver_version.starts_with(device.platform + ' '))
    return device.driver_version.substr(device.platform.size() + 1);
  return device.driver_version.empty() ? device.platform_version : device.driver_version;
}

std::string processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return {};
}

Target target_for(Device device, const DriverDevice& place,
                  const std::vector<std::string>& environment) {
  device.processor = processor_name();
  Target target{place, environment, std::move(device)};
  clean_names(target);
  target.driver = driver_name(target.device);
  target.version = driver_version(target.device);
  return target;
}

// One library can be listed as both libpocl.so.2 and libpocl.so.2.12.0.
bool is_same_device(const Target& a, const Target& b) {
  const auto& one = std::get<DriverDevice>(a.backend);
  const auto& other = std::get<DriverDevice>(b.backend);
  return a.label() == b.label() && one.index == other.index &&
         (one.library.starts_with(other.library) || other.library.starts_with(one.library));
}

bool leaves_rusticl_to_us(const std::vector<std::string>& environment) {
  return !variable_for_driver("RUSTICL_ENABLE", environment);
}

Inventory ask_driver(DriverDevice place, const std::vector<std::string>& environment) try {
  LocalSandbox worker({.environment = environment, .driver = place});
  const Ending ending = worker.request(protocol::ListDevices{place.library}, Phase::Init,
                                       {.timeout = kListingTimeout});
  Inventory inventory;
  if (const auto* done = std::get_if<protocol::Done>(&ending.how)) {
    const bool is_last_try = place.on_request || !leaves_rusticl_to_us(environment);
    if (done->devices.empty() && is_last_try) worker.rule_out_machine_fault(ending);
    for (const Device& device : done->devices) {
      inventory.targets.push_back(target_for(device, place, environment));
      ++place.index;
    }
  } else {
    inventory.problems.push_back(
        fmt::format("the driver {} does not start: {}", place.library, classify(ending).title));
  }
  return inventory;
} catch (const MachineFault& fault) {
  // Another driver may not be affected.
  return {{}, {fmt::format("the driver {} does not start: {}", place.library, fault.what())}};
}

// RUSTICL_ENABLE replaces the list of drivers that the distribution enables, so it takes one
// worker without it to see the GPUs, and one with it to see llvmpipe.
void add_llvmpipe(Inventory& inventory, const std::string& library,
                  const std::vector<std::string>& environment) {
  const auto is_of_another = [](const Target& target) {
    return target.device.platform != "rusticl" || target.device.name.starts_with("llvmpipe");
  };
  if (!leaves_rusticl_to_us(environment) || std::ranges::any_of(inventory.targets, is_of_another))
    return;
  Inventory asked = ask_driver({.library = library, .on_request = true}, environment);
  for (Target& target : asked.targets) {
    if (std::ranges::count(inventory.targets, target.label(), &Target::label) == 0)
      inventory.targets.push_back(std::move(target));
  }
  if (inventory.problems.empty()) inventory.problems = std::move(asked.problems);
}

// At its first use, NVIDIA's driver runs a set-user-ID helper, which no sandbox can allow.
bool lacks_nvidia_nodes(const std::string& library) {
  std::error_code error;
  return fs::path(library).filename().string().find("nvidia") != std::string::npos &&
         !(fs::exists("/dev/nvidia-uvm", error) && fs::exists("/dev/nvidia0", error));
}

}  // namespace

void clean_names(Target& target) {
  Device& device = target.device;
  for (std::string* text : {&device.platform, &device.platform_version, &device.name,
                            &device.driver_version, &device.processor, &target.version})
    clean(*text);
  if (!target.is_compiler()) clean(target.driver);
  for (Property& property : device.properties) {
    clean(property.name);
    clean(property.value);
  }
}

Inventory devices_of(const std::string& library, const std::vector<std::string>& environment) {
  Inventory inventory = ask_driver({library}, environment);
  add_llvmpipe(inventory, library, environment);
  if (inventory.targets.empty() && lacks_nvidia_nodes(library)) {
    if (inventory.problems.empty())
      inventory.problems.push_back(fmt::format("the driver {} shows no device", library));
    inventory.problems.back() +=
        "; NVIDIA's nodes in /dev are missing, and the sandbox cannot make them: run "
        "`nvidia-modprobe -u -c 0`, or `clinfo`, once after each boot";
  }
  return inventory;
}

Inventory installed_devices(const std::vector<std::string>& environment) {
  std::vector<std::future<Inventory>> asked;
  for (const std::string& library : installed_libraries(environment))
    asked.push_back(std::async(std::launch::async, devices_of, library, environment));
  Inventory all;
  for (std::future<Inventory>& answer : asked) {
    const Inventory one = answer.get();
    for (const Target& target : one.targets) {
      const auto is_twin = [&](const Target& known) { return is_same_device(known, target); };
      if (std::ranges::none_of(all.targets, is_twin)) all.targets.push_back(target);
    }
    all.problems.insert(all.problems.end(), one.problems.begin(), one.problems.end());
  }
  return all;
}

}  // namespace clhunt::runner
