// What the terminal and the HTML report both say about findings.
#pragma once

#include <string>
#include <vector>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

// News first; then by target, kind and hits.
std::vector<Finding> in_reading_order(std::vector<Finding> findings);

// "reduced to 31 tokens", "shows in about 25% of runs", "passes with -cl-opt-disable", ...
std::vector<std::string> facts_about(const Finding& finding);

// For a POSIX shell. Nothing if the finding has lost all its cases.
std::optional<std::string> reproduction_command(const Records& records, const Finding& finding,
                                                const Path& folder);

// "45s", "12m30s", "8h05m"
std::string format_duration(double seconds);

}  // namespace clhunt::campaign
