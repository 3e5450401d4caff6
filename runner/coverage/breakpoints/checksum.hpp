#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstdint>

namespace clhunt::runner::coverage {

// Of a string or a span of bytes.
uint64_t checksum(const auto& bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace clhunt::runner::coverage
