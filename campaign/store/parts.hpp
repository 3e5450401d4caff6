// The copies that a merge keeps of the campaigns that went into it, under parts/.
#pragma once

#include <string>
#include <vector>

#include "campaign/store/history.hpp"

namespace clhunt::campaign {

struct Part {
  Path folder;
  Records records;
  History history;
};

// Throws InputError.
Part read_part(const Path& folder);
// Those that cannot be read are named in `damage`.
std::vector<Part> parts_of(const Path& merged, std::vector<std::string>& damage);

// Copies the campaign into the merge. It takes the place of an earlier copy only if it holds all
// that the copy does, so both of two folders that grew apart are kept.
void take_in(const Part& input, const Path& merged, std::vector<Part>& parts);

// The files directly in a folder, which a running campaign may be changing.
void copy_cases(const Path& from, const Path& to);
// Removes the cases that clhunt wrote for findings that are gone, and no file of the user's.
void remove_cases_of_dropped(const std::vector<Finding>& before, const std::vector<Finding>& after,
                             const Path& campaign);

}  // namespace clhunt::campaign
