#include "runner/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>

#include "runner/inventory.hpp"
#include "runner/loader.hpp"
#include "runner/shell_words.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::runner {
namespace {

bool mentions(std::string_view text, std::string_view part) {
  const auto same_letter = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  return !std::ranges::search(text, part, same_letter).empty();
}

// A driver's name wins over a device's, which may quote the CPU's maker.
std::vector<size_t> matching_devices(const std::vector<Target>& targets,
                                     const std::string& wanted) {
  std::vector<size_t> by_driver;
  std::vector<size_t> by_device;
  for (size_t index = 0; index < targets.size(); ++index) {
    const Target& target = targets[index];
    if (wanted == std::to_string(index)) return {index};
    if (mentions(target.device.platform, wanted) || mentions(target.label(), wanted))
      by_driver.push_back(index);
    if (mentions(target.device.name, wanted)) by_device.push_back(index);
  }
  if (wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos) return {};
  return by_driver.empty() ? by_device : by_driver;
}

// Of all devices, unless `only` names some.
std::string listing(const Inventory& inventory, const std::vector<size_t>& only = {}) {
  std::string text;
  for (size_t index = 0; index < inventory.targets.size(); ++index) {
    if (!only.empty() && std::ranges::count(only, index) == 0) continue;
    text += fmt::format("\n  {}: {}, {}", index, inventory.targets[index].label(),
                        inventory.targets[index].device.name);
  }
  for (const std::string& problem : inventory.problems) text += "\n  " + problem;
  return text;
}

Inventory installed_or_throw(const TargetRequest& request) {
  Inventory inventory = installed_devices(request.environment);
  if (inventory.targets.empty()) {
    throw InputError(std::string(kNoDeviceAdvice) + listing(inventory));
  }
  // A name survives the installation of another driver; an index does not.
  for (size_t index = 0; index < inventory.targets.size(); ++index) {
    Target& target = inventory.targets[index];
    const bool unique = matching_devices(inventory.targets, target.driver).size() == 1;
    target.selector = {"--device", unique ? target.driver : std::to_string(index)};
  }
  return inventory;
}

Target chosen_device(const Inventory& inventory, const std::string& wanted) {
  const std::vector<size_t> matches = matching_devices(inventory.targets, wanted);
  if (matches.size() == 1) return inventory.targets[matches.front()];
  throw InputError(
      fmt::format("--device {} matches {}; give the index of one of these:{}", shell_word(wanted),
                  matches.empty() ? "no device" : "several devices", listing(inventory, matches)));
}

Inventory library_or_throw(const std::string& name, const TargetRequest& request) {
  const bool is_path = name.find('/') != std::string::npos || std::filesystem::exists(name);
  if (is_path && !std::filesystem::is_regular_file(name))
    throw InputError("--icd " + name + ": no such file");
  if (is_path && name.ends_with(".icd")) {
    const std::string named = library_named_in(name);
    if (named.empty() || named.ends_with(".icd"))
      throw InputError("--icd " + name + " names no library");
    return library_or_throw(named, request);
  }
  const std::string library =
      is_path ? std::filesystem::absolute(name).lexically_normal().string() : name;
  Inventory inventory = devices_of(library, request.environment);
  if (inventory.targets.empty() && !inventory.problems.empty())
    throw InputError(inventory.problems.front());
  if (inventory.targets.empty())
    throw InputError("the driver " + library +
                     " loads but shows no device; it may need a variable from --env");
  for (size_t index = 0; index < inventory.targets.size(); ++index) {
    inventory.targets[index].selector = {"--icd", library};
    if (index > 0)
      inventory.targets[index].selector = {"--icd", library, "--device", std::to_string(index)};
  }
  return inventory;
}

Target compiler_target(const std::string& command, const TargetRequest& request) {
  if (command.find("{}") == std::string::npos)
    throw InputError(
        "--compiler needs {} where the source file goes, as in 'ocloc compile -file {} -device "
        "skl'");
  // The compiler runs in a scratch folder, where a relative path to it would not lead.
  const std::string program = command.substr(0, command.find(' '));
  const bool relative = program.find('/') != std::string::npos && program.front() != '/' &&
                        std::filesystem::exists(program);
  const std::string rooted =
      relative ? shell_word(std::filesystem::current_path().string()) + '/' + command : command;
  Device device{.name = "offline compiler",
                .capabilities = baseline_capabilities(),
                .properties = {{"Command", command}}};
  return {OfflineCompiler{rooted}, request.environment, std::move(device), command, "",
          {"--compiler", rooted}};
}

void check_environment(const TargetRequest& request) {
  for (const std::string& setting : request.environment) {
    if (setting.find('=') == std::string::npos || setting.front() == '=')
      throw InputError("--env " + setting + ": write it as NAME=VALUE");
  }
}

Target with_environment_selector(Target target) {
  for (const std::string& setting : target.environment)
    target.selector.insert(target.selector.end(), {"--env", setting});
  return target;
}

std::optional<std::string> processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    const size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return std::nullopt;
}

}  // namespace

std::string Target::hardware() const {
  // llvmpipe may pose as a GPU, and has the same name on every processor.
  const bool runs_on_processor = device.is_cpu || mentions(device.name, "llvmpipe");
  return runs_on_processor ? processor_name().value_or(device.name) : device.name;
}

std::vector<Target> resolve_targets(const TargetRequest& request) {
  check_environment(request);
  std::vector<Target> targets;
  if (request.names_none()) targets = installed_or_throw(request).targets;
  if (!request.devices.empty()) {
    const Inventory inventory = installed_or_throw(request);
    for (const std::string& wanted : request.devices)
      targets.push_back(chosen_device(inventory, wanted));
  }
  for (const std::string& name : request.libraries)
    targets.push_back(library_or_throw(name, request).targets.front());
  for (const std::string& command : request.compilers)
    targets.push_back(compiler_target(command, request));
  std::ranges::transform(targets, targets.begin(), with_environment_selector);
  return targets;
}

Target resolve_target(const TargetRequest& request) {
  if (request.devices.size() == 1 && request.libraries.size() == 1 && request.compilers.empty()) {
    check_environment(request);
    return with_environment_selector(chosen_device(
        library_or_throw(request.libraries.front(), request), request.devices.front()));
  }
  if (request.devices.size() + request.libraries.size() + request.compilers.size() > 1) {
    throw InputError("this command takes one target: one --device, --icd or --compiler");
  }
  return resolve_targets(request).front();
}

}  // namespace clhunt::runner
