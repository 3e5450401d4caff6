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

// Of two records of one failure, whether the first has got at least as far.
bool is_as_far(const Failure& a, const Failure& b);

// The names of all the failures' cases.
std::vector<std::string> case_names(const std::vector<Failure>& failures);

}  // namespace clhunt::campaign
