#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/target.hpp"

namespace clhunt::runner {

std::string library_named_in(const std::filesystem::path& icd_file);

// The driver libraries that the ICD loader would load, in a fixed order.
std::vector<std::string> installed_libraries();

// The devices of one driver, or why it gives none.
Inventory devices_of(const std::string& library, const std::vector<std::string>& environment);

}  // namespace clhunt::runner
