#include <algorithm>
#include <fstream>
#include <set>

#include "diagnosis/captured.hpp"
#include "runner/loader.hpp"
#include "runner/target.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

using CapturedDevice = capture::protocol::Device;

// The strings of a library that could name a variable, such as POCL_DEVICES.
std::set<std::string> variable_names_in(const std::string& library) {
  std::set<std::string> names;
  std::ifstream file(library, std::ios::binary);
  std::string name;
  for (std::vector<char> piece(size_t{1} << 20);
       file.read(piece.data(), std::ssize(piece)).gcount() > 0;) {
    for (const char c : std::string_view(piece.data(), static_cast<size_t>(file.gcount()))) {
      if ((c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_') {
        name += c;
      } else if (!name.empty()) {
        if (c == '\0' && name.size() > 4) names.insert(name);
        name.clear();
      }
    }
  }
  return names;
}

// Those that the driver's library names, apart from the system's own and those that the sandbox
// sets. Mesa's stand in Rust's strings, or in libraries that it loads later.
std::vector<std::string> variables_of_driver(const CapturedDevice& device) {
  const std::set<std::string> named = variable_names_in(device.library);
  std::vector<std::string> settings;
  for (const std::string& setting : device.environment) {
    const std::string name = setting.substr(0, setting.find('='));
    const std::vector<std::string_view> words = testcase::split_words(name, "_");
    const auto has_any = [&](std::string_view listed) {
      const std::vector<std::string_view> wanted = testcase::split_words(listed);
      return std::ranges::find_first_of(words, wanted) != words.end();
    };
    const bool is_mesas = (device.platform == "rusticl" || device.platform == "Clover") &&
                          has_any("RUSTICL CLOVER GALLIVM LP");
    if (words.size() > 1 && name != setting && (named.contains(name) || is_mesas) &&
        !has_any("XDG LC LD ICD LAYERS VENDOR CACHE PATH COLORS"))
      settings.push_back(setting);
  }
  return settings;
}

bool is_captured_device(const runner::Target& target, const CapturedDevice& device) {
  const std::filesystem::path library = std::get<runner::DriverDevice>(target.backend).library;
  const std::filesystem::path used = device.library;
  std::error_code ignored;
  return std::filesystem::equivalent(used.parent_path() / library, used, ignored) &&
         testcase::trim(target.device.name) == testcase::trim(device.name);
}

// Whether `--device` will find the driver in a later command, which may lack our variables.
bool is_installed_driver(const CapturedDevice& device) {
  for (const char* name : {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH"}) {
    if (runner::variable_for_driver(name, device.environment)) return false;
  }
  return true;
}

}  // namespace

std::vector<std::string> selector_for(const CapturedDevice& device) {
  if (device.library.empty()) return {"--device", device.name};
  const std::vector<std::string> environment = variables_of_driver(device);
  try {
    if (is_installed_driver(device)) {
      for (const runner::Target& target : runner::resolve_targets({.environment = environment})) {
        if (is_captured_device(target, device)) return target.selector;
      }
    }
    runner::TargetRequest request{.libraries = {device.library}, .environment = environment};
    const runner::Target first = runner::resolve_target(request);
    if (is_captured_device(first, device)) return first.selector;
    request.devices = {std::string(testcase::trim(device.name))};
    return runner::resolve_target(request).selector;
  } catch (const InputError&) {
    // The command will then say why the driver does not start.
    std::vector<std::string> words = {"--icd", device.library};
    for (const std::string& setting : environment) words.insert(words.end(), {"--env", setting});
    return words;
  }
}

}  // namespace clhunt::diagnosis
