#pragma once

#include <cstdlib>
#include <filesystem>

namespace clhunt::runner::coverage {

// The tests share their lists of blocks in the build tree, and leave the user's cache alone.
inline void use_test_cache() {
  const std::filesystem::path cache = std::filesystem::path(CLHUNT_PLANTED).parent_path() / "cache";
  ::setenv("XDG_CACHE_HOME", cache.c_str(), 1);
}

}  // namespace clhunt::runner::coverage
