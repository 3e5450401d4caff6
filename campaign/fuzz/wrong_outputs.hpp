// One kernel can meet several bugs, and holds much that has nothing to do with any of them. So a
// wrong result is told apart by the code that its wrong outputs depend on.
#pragma once

#include <vector>

#include "campaign/fuzz/confirmation.hpp"

namespace clhunt::campaign {

// A sighting for each wrong output whose slice of the kernel is one call, and fails. One more
// stands for the remaining outputs: a slice that fails, or else `whole` itself.
std::vector<Sighting> split_by_wrong_output(Job& job, size_t target, const Sighting& whole);

}  // namespace clhunt::campaign
