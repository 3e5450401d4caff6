#pragma once

#include <filesystem>

#include "campaign/model/records.hpp"

namespace clhunt::tools {

// What `fuzz`, `report` and `merge` end with: writes the HTML report, and prints the findings.
void report_findings(const campaign::Records& records, const std::filesystem::path& folder,
                     bool json);

}  // namespace clhunt::tools
