// The kinds of device that the generator must stay within.
#pragma once

#include <vector>

#include "testcase/capabilities.hpp"

namespace clhunt::generator {

// OpenCL C 1.1 with nothing optional, not even 64-bit integers, and small limits.
inline Capabilities oldest_capabilities() {
  return {.features = {std::string(feature::kFullProfile)},
          .max_group_size = 16,
          .max_group_extent = {16, 2, 1},
          .local_memory_bytes = 1024,
          .address_bits = 32};
}

inline std::vector<Capabilities> test_devices() {
  return {generic_capabilities(), baseline_capabilities(), oldest_capabilities()};
}

}  // namespace clhunt::generator
