// Sweeping a large library takes seconds, so its blocks are kept in a folder.
#pragma once

#include <cstdint>
#include <filesystem>

#include "runner/coverage/breakpoints/sweep.hpp"

namespace clhunt::runner::coverage {

struct BlockList {
  uint64_t code_hash = 0;
  uint64_t id = 0;  // equal where the code is, and the numbers of its blocks mean the same
  Starts starts;
  bool was_cached = false;
};

// A list that is damaged, or is another library's, is replaced. A cache that cannot be written only
// costs time. The lists that were used longest ago make room for new ones.
BlockList blocks_of(const ElfFile& library, const std::filesystem::path& cache);

}  // namespace clhunt::runner::coverage
