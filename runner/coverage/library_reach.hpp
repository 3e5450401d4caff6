#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace clhunt::runner::coverage {

// What has been reached in one library of a driver.
struct LibraryReach {
  std::string path;
  uint64_t code_hash = 0;
  uint64_t id = 0;  // blocks can be compared only where this is equal
  uint32_t all_blocks = 0;
  uint32_t all_functions = 0;
  std::vector<uint32_t> blocks;     // their numbers, sorted
  std::vector<uint32_t> functions;  // their addresses in the file, sorted

  std::string name() const { return std::filesystem::path(path).filename(); }
};

}  // namespace clhunt::runner::coverage
