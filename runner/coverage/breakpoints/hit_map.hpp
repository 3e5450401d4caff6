// A hit map is a folder with one file for each library, which says what has been reached there.
// Any number of supervisors on one machine may write to it at once.
#pragma once

#include <filesystem>
#include <vector>

#include "runner/coverage/breakpoints/block_cache.hpp"
#include "runner/coverage/breakpoints/shared_file.hpp"
#include "runner/coverage/library_reach.hpp"

namespace clhunt::runner::coverage {

class HitFile {
 public:
  // Throws std::system_error.
  HitFile(const std::filesystem::path& map, const std::string& library, const BlockList& list);

  bool has(size_t block) const;
  // True for the one caller who is first.
  bool record(size_t block, const Starts& starts);

 private:
  SharedFile file_;
  uint32_t* block_bits_;
  uint32_t* function_addresses_;  // 0 until it is reached
};

// Empty for a folder that does not exist.
std::vector<LibraryReach> read_hit_map(const std::filesystem::path& map);

// The blocks reached. Where a library has been rebuilt, it removes the hits of the older build.
uint64_t count_blocks(const std::filesystem::path& map);

// Adds what one map has reached to another, on which no worker runs.
void add_hit_map(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace clhunt::runner::coverage
