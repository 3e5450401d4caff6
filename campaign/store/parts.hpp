// The copies that a merge keeps of the campaigns that went into it, under parts/.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "campaign/store/history.hpp"

namespace clhunt::campaign {

struct Part {
  std::filesystem::path folder;
  Records records;
  History history;
};

// Throws InputError.
Part read_part(const std::filesystem::path& folder);
// Those that cannot be read are named in `damage`.
std::vector<Part> parts_of(const std::filesystem::path& merged, std::vector<std::string>& damage);

// Copies the campaign into the merge. It takes the place of an earlier copy only if it holds all
// that the copy does, so both of two folders that grew apart are kept.
void take_in(const Part& input, const std::filesystem::path& merged, std::vector<Part>& parts);

// The files directly in a folder, which a running campaign may be changing.
void copy_cases(const std::filesystem::path& from, const std::filesystem::path& to);
// Removes the cases that clhunt wrote for findings that are gone, and no file of the user's.
void remove_cases_of_dropped(const std::vector<Finding>& before, const std::vector<Finding>& after,
                             const std::filesystem::path& campaign);

}  // namespace clhunt::campaign
