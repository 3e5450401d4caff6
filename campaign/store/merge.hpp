#pragma once

#include <filesystem>
#include <vector>

#include "campaign/store/records.hpp"

namespace clhunt::campaign {

// Adds the campaigns to `out`, which keeps a copy of each and is made anew from those. Merging a
// campaign again so replaces what it gave before. Throws InputError.
Records merge_campaigns(const std::vector<std::filesystem::path>& inputs,
                        const std::filesystem::path& out);

}  // namespace clhunt::campaign
