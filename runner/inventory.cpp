#include "runner/inventory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <future>
#include <sstream>

#include "runner/diagnosis.hpp"
#include "runner/last_words.hpp"
#include "runner/worker_start.hpp"

namespace clhunt::runner {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kListingTimeout{30};
constexpr size_t kLongestDeviceText = 8192;

// ocl-icd takes a folder, an .icd file or a library in OCL_ICD_VENDORS.
std::vector<std::string> libraries_at(const fs::path& place) {
  std::error_code error;
  if (place.extension() == ".icd") return {library_named_in("/etc/OpenCL/vendors" / place)};
  if (place.filename().string().find(".so") != std::string::npos) return {place};
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(place, error)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  // PoCL is the default: it is the one driver that works on every machine.
  std::ranges::sort(files, {}, [](const fs::path& file) {
    return std::pair(!file.stem().string().starts_with("pocl"), file);
  });
  std::vector<std::string> libraries(files.size());
  std::ranges::transform(files, libraries.begin(), library_named_in);
  return libraries;
}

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

Target target_for(Device device, const DriverDevice& place,
                  const std::vector<std::string>& environment) {
  for (std::string* text :
       {&device.platform, &device.platform_version, &device.name, &device.driver_version})
    clean(*text);
  for (Property& property : device.properties) clean(property.value);
  return {place, environment, device, driver_name(device), driver_version(device), {}};
}

// One library can be listed as both libpocl.so.2 and libpocl.so.2.12.0.
bool is_same_device(const Target& a, const Target& b) {
  const auto& one = std::get<DriverDevice>(a.backend);
  const auto& other = std::get<DriverDevice>(b.backend);
  return a.label() == b.label() && one.index == other.index &&
         (one.library.starts_with(other.library) || other.library.starts_with(one.library));
}

}  // namespace

std::string library_named_in(const fs::path& icd_file) {
  std::string library;
  std::getline(std::ifstream(icd_file), library);
  library.erase(library.find_last_not_of(" \t\r") + 1);
  return library;
}

std::vector<std::string> installed_libraries() {
  std::vector<std::string> listed;
  if (const char* names = std::getenv("OCL_ICD_FILENAMES")) {
    std::istringstream list(names);
    for (std::string name; std::getline(list, name, ':');) listed.push_back(name);
  }
  const char* vendors = std::getenv("OCL_ICD_VENDORS");
  for (std::string& library :
       libraries_at(vendors != nullptr && *vendors != '\0' ? vendors : "/etc/OpenCL/vendors")) {
    listed.push_back(std::move(library));
  }
  std::vector<std::string> libraries;
  for (const std::string& name : listed) {
    // Workers run in another folder.
    const std::string library =
        name.find('/') == std::string::npos ? name : fs::absolute(name).string();
    if (!library.empty() && std::ranges::count(libraries, library) == 0)
      libraries.push_back(library);
  }
  return libraries;
}

Inventory devices_of(const std::string& library, const std::vector<std::string>& environment) {
  const Ending ending =
      start_worker(library, environment)
          ->request(protocol::ListDevices{library}, Phase::Init, {.timeout = kListingTimeout});
  Inventory inventory;
  if (const auto* done = std::get_if<protocol::Done>(&ending.how)) {
    for (const Device& device : done->devices) {
      inventory.targets.push_back(target_for(
          device, {library, static_cast<uint32_t>(inventory.targets.size())}, environment));
    }
  } else {
    inventory.problems.push_back(
        fmt::format("the driver {} does not start: {}", library, diagnose(ending).title));
  }
  return inventory;
}

Inventory installed_devices(const std::vector<std::string>& environment) {
  std::vector<std::future<Inventory>> asked;
  for (const std::string& library : installed_libraries())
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
