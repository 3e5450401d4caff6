#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/coverage/breakpoints/hit_map.hpp"

namespace clhunt::runner::coverage {

// A library in a worker's memory.
class LoadedLibrary {
 public:
  struct Hit {
    uint8_t replaced_byte;
    bool is_new;
  };

  // `list` must have a block, and `bias` is how far the loader has moved the library. Throws
  // std::system_error.
  LoadedLibrary(const std::string& path, uint64_t bias, BlockList list,
                const std::filesystem::path& map);

  // On each block that the map does not have yet. No thread may have entered the library. Throws
  // std::system_error.
  void set_breakpoints(int process);
  // Notes in the map that the block at this address has been reached. Nothing if none starts there.
  std::optional<Hit> hit(uint64_t address);

  uint64_t first_block() const { return bias_ + list_.starts.blocks.front(); }
  uint64_t last_block() const { return bias_ + list_.starts.blocks.back(); }

 private:
  uint64_t bias_;
  BlockList list_;
  HitFile hits_;
  std::vector<uint8_t> first_bytes_;  // of each block
};

}  // namespace clhunt::runner::coverage
