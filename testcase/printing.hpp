#pragma once

#include <algorithm>

#include "testcase/case.hpp"

namespace clhunt {

// The specification lets the output of work-items intermix, and does not promise whole lines.
inline bool may_intermix_output(const Launch& launch) {
  return std::ranges::any_of(launch.global, [](size_t size) { return size > 1; });
}

}  // namespace clhunt
