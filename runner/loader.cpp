#include "runner/loader.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace clhunt::runner {
namespace {

std::vector<std::string> libraries_in(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  // PoCL is the default: it is the one driver that works on every machine.
  std::ranges::sort(files, {}, [](const std::filesystem::path& file) {
    return std::pair(!file.stem().string().starts_with("pocl"), file);
  });
  std::vector<std::string> libraries(files.size());
  std::ranges::transform(files, libraries.begin(), library_named_in);
  return libraries;
}

// The rules are those of libOpenCL(7).
std::vector<std::string> vendor_libraries(const std::vector<std::string>& environment) {
  std::filesystem::path vendors =
      variable_for_driver("OPENCL_VENDOR_PATH", environment).value_or("");
  if (vendors.empty()) vendors = "/etc/OpenCL/vendors";
  const std::filesystem::path chosen =
      variable_for_driver("OCL_ICD_VENDORS", environment).value_or("");
  std::error_code error;
  if (chosen.empty()) return libraries_in(vendors);
  if (std::filesystem::is_directory(chosen, error)) return libraries_in(chosen);
  if (chosen.extension() != ".icd") return {chosen};
  const bool is_installed =
      !chosen.has_parent_path() && std::filesystem::exists(vendors / chosen, error);
  return {library_named_in(is_installed ? vendors / chosen : chosen)};
}

}  // namespace

std::optional<std::string> variable_for_driver(const std::string& name,
                                               const std::vector<std::string>& environment) {
  std::optional<std::string> value;
  if (const char* own = std::getenv(name.c_str())) value = own;
  for (const std::string& setting : environment) {
    if (setting.starts_with(name + '=')) value = setting.substr(name.size() + 1);
  }
  return value;
}

std::string library_named_in(const std::filesystem::path& icd_file) {
  std::string library;
  std::getline(std::ifstream(icd_file), library);
  library.erase(library.find_last_not_of(" \t\r") + 1);
  return library;
}

std::vector<std::string> installed_libraries(const std::vector<std::string>& environment) {
  std::vector<std::string> listed;
  std::istringstream names(variable_for_driver("OCL_ICD_FILENAMES", environment).value_or(""));
  for (std::string name; std::getline(names, name, ':');) listed.push_back(name);
  for (std::string& library : vendor_libraries(environment)) listed.push_back(std::move(library));

  std::vector<std::string> libraries;
  for (const std::string& name : listed) {
    // Workers run in another folder.
    const std::string library =
        name.find('/') == std::string::npos ? name : std::filesystem::absolute(name).string();
    if (!library.empty() && std::ranges::count(libraries, library) == 0)
      libraries.push_back(library);
  }
  return libraries;
}

}  // namespace clhunt::runner
