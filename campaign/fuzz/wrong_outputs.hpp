// One kernel can meet several bugs, and holds much that has nothing to do with any of them. So a
// wrong result is told apart by the code that its wrong outputs depend on.
#pragma once

#include <vector>

#include "campaign/fuzz/job.hpp"

namespace clhunt::campaign {

// A failure for each wrong output whose slice of the kernel fails with an evident cause. One more
// stands for the remaining outputs: a slice that fails, or else `failure` itself.
std::vector<Failure> split_by_wrong_output(Job& job, size_t target, const Failure& failure);

}  // namespace clhunt::campaign
