// A reach as a JSON file, so that its cases need not run again.
#pragma once

#include <filesystem>

#include "runner/coverage/reach.hpp"

namespace clhunt::runner::coverage {

// By how it starts, so also for one that is damaged.
bool is_reach_file(const std::filesystem::path& path);

// All throw InputError.
Reach load_reach(const std::filesystem::path& path);
void save_reach(const std::filesystem::path& path, const Reach& reach);
// Before the work: refuses a path that cannot be written, or that holds something else.
void require_place_for_reach(const std::filesystem::path& path);

}  // namespace clhunt::runner::coverage
