// Files of a campaign that were deleted or spoilt. The loss is named, and the rest still serves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "campaign/model/records.hpp"
#include "testcase/case.hpp"

namespace clhunt::campaign {

// Throws InputError unless the file is a case as a campaign writes them.
Case read_stored_case(const Path& file);

// The folders under findings/, by their ids.
std::vector<std::string> finding_folders_in(const Path& campaign);

// Sets each finding's `loss`, and adds to the records' `damage`.
void find_damage(Records& records, const Path& campaign);

// Its smallest case, or what is left in place of that. Nothing if all are lost.
std::optional<Path> usable_case_path(const Path& campaign, const Finding& finding);

// Makes the failures fit for more fuzzing. A spoilt file gets the suffix .damaged, and a finding's
// lost case is replaced by its spare, to be reduced anew. Gives the failures that have changed.
std::vector<size_t> repair(Records& records, const Path& campaign);

}  // namespace clhunt::campaign
