// Which drivers the ICD loader would load.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace clhunt::runner {

// The value that a driver sees: the last of the "K=V" in `environment`, or else our own.
std::optional<std::string> variable_for_driver(const std::string& name,
                                               const std::vector<std::string>& environment);

std::string library_named_in(const std::filesystem::path& icd_file);

// In a fixed order. It honours the variables of ocl-icd and of the Khronos loader.
std::vector<std::string> installed_libraries(const std::vector<std::string>& environment);

}  // namespace clhunt::runner
