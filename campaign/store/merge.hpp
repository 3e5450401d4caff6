#pragma once

#include <vector>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

struct Merged {
  Records records;
  bool is_whole = true;  // false if a campaign could not be read; the records' `damage` names it
};

// Adds the campaigns to `out`, which keeps a copy of each and is made anew from those. A test or a
// failure that several of them hold counts once. Throws InputError, before it changes anything, for
// a folder that was never a campaign.
Merged merge_campaigns(const std::vector<Path>& inputs, const Path& out);

}  // namespace clhunt::campaign
