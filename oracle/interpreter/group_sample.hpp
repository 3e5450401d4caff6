#pragma once

#include "oracle/interpreter/machine.hpp"

namespace clhunt::oracle::interpreter {

// The numbers of `count` groups, in order. First come the corners, where kernels treat the edges of
// their data, and the first group's neighbours, which it would race with. The rest are random, and
// the same on each call.
std::vector<size_t> sample_groups(const Geometry& geometry, size_t count);

}  // namespace clhunt::oracle::interpreter
