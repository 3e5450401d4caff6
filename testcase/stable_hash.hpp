#pragma once

#include <cstdint>
#include <string_view>

namespace clhunt::testcase {

// FNV-1a. Signatures and file names are made from it and stored, so it must never change.
constexpr uint64_t stable_hash(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001b3;
  return hash ^ (hash << 32);  // the last bytes reach the high bits too
}

}  // namespace clhunt::testcase
