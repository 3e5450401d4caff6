// What the terminal and the HTML report both say about findings.
#pragma once

#include <string>
#include <vector>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

// Serious before minor, and news first; then by target, kind and hits.
std::vector<Finding> in_reading_order(std::vector<Finding> findings);

// "reduced to 31 tokens", "shows in about 25% of runs", "cured by -cl-opt-disable", ...
std::vector<std::string> facts_about(const Finding& finding);

// Nothing where that was not asked.
std::optional<bool> passes_unoptimised(const Finding& finding);

// For a POSIX shell.
struct Commands {
  std::string run;
  std::string explain;
  std::string debug;
};
// Nothing if the finding has lost all its cases.
std::optional<Commands> commands_for(const Records& records, const Finding& finding,
                                     const Path& folder);

// One for each target whose findings still wait to be reduced. A merge has none.
std::vector<std::string> finishing_commands(const Records& records, const Path& folder);

// "45s", "12m30s", "8h05m"
std::string format_duration(double seconds);

}  // namespace clhunt::campaign
