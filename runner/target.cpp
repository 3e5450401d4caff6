#include "runner/target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "runner/inventory.hpp"
#include "runner/link/far_side.hpp"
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

// The command runs in a scratch folder, where a relative path to its program would not lead.
std::string rooted_command(const std::string& command) {
  const std::string program = command.substr(0, command.find(' '));
  const bool relative = program.find('/') != std::string::npos && program.front() != '/' &&
                        std::filesystem::exists(program);
  return relative ? shell_word(std::filesystem::current_path().string()) + '/' + command : command;
}

Target compiler_target(const std::string& command, const TargetRequest& request) {
  if (command.find("{}") == std::string::npos)
    throw InputError(
        "--compiler needs {} where the source file goes, as in 'ocloc compile -file {} -device "
        "skl'");
  const std::string rooted = rooted_command(command);
  Device device{.name = "offline compiler",
                .capabilities = baseline_capabilities(),
                .properties = {{"Command", command}}};
  return {OfflineCompiler{rooted}, request.environment, std::move(device), command, "",
          {"--compiler", rooted}};
}

void check_request(const TargetRequest& request) {
  for (const std::string& setting : request.environment) {
    if (setting.find('=') == std::string::npos || setting.front() == '=')
      throw InputError("--env " + setting + ": write it as NAME=VALUE");
  }
  if (request.spirv && (request.spirv->find("{}") == std::string::npos ||
                        request.spirv->find("{out}") == std::string::npos)) {
    throw InputError(
        "--spirv needs {} for the source and {out} for the module, as in 'clang -c "
        "--target=spirv64 {options} {} -o {out}'");
  }
  if (request.via && request.via->find_first_not_of(" \t") == std::string::npos)
    throw InputError("--via needs a command, such as 'ssh board'");
}

std::vector<Target> named_targets(const TargetRequest& request) {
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
  return targets;
}

void add_route(Target& target, const TargetRequest& request) {
  std::vector<std::string>& words = target.selector;
  if (request.via) words.insert(words.end(), {"--via", *request.via});
  if (request.spirv) {
    target.producer = rooted_command(*request.spirv);
    words.insert(words.end(), {"--spirv", target.producer});
  }
  if (request.build_only && !target.is_compiler()) {
    target.launches = Launches::Forbidden;
    words.emplace_back("--build-only");
  }
  for (const std::string& setting : target.environment)
    words.insert(words.end(), {"--env", setting});
}

// Of the installed devices, those that take none are passed over.
void require_modules(std::vector<Target>& targets, const TargetRequest& request) {
  const auto takes_none = [](const Target& it) { return !it.is_compiler() && !it.takes_modules(); };
  if (request.names_none() && !std::ranges::all_of(targets, takes_none))
    std::erase_if(targets, takes_none);
  if (const auto unfit = std::ranges::find_if(targets, takes_none); unfit != targets.end())
    throw InputError("--spirv: " + unfit->label() + " takes no SPIR-V");
}

}  // namespace

std::string Target::label() const {
  return (version.empty() ? driver : driver + " " + version) +
         (producer.empty() ? "" : " through SPIR-V");
}

std::string Target::hardware() const {
  // llvmpipe has the same name on every processor.
  return runs_on_processor() && !device.processor.empty() ? device.processor : device.name;
}

Inventory find_local_targets(const TargetRequest& request, Wanted wanted) {
  if (wanted == Wanted::Installed) return installed_devices(request.environment);
  if (wanted == Wanted::Named) return {named_targets(request)};
  if (request.devices.size() == 1 && request.libraries.size() == 1 && request.compilers.empty()) {
    return {{chosen_device(library_or_throw(request.libraries.front(), request),
                           request.devices.front())}};
  }
  if (request.devices.size() + request.libraries.size() + request.compilers.size() > 1)
    throw InputError("this command takes one target: one --device, --icd or --compiler");
  return {named_targets(request)};
}

Inventory find_targets(const TargetRequest& request, Wanted wanted) {
  check_request(request);
  const auto far = request.via ? std::make_shared<link::FarSide>(*request.via) : nullptr;
  Inventory found = far ? far->find_targets(request, wanted) : find_local_targets(request, wanted);
  if (request.spirv) require_modules(found.targets, request);
  for (Target& target : found.targets) {
    target.far = far;
    add_route(target, request);
  }
  return found;
}

}  // namespace clhunt::runner
