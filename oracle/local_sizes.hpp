// A launch that leaves its local size to the driver.
#pragma once

#include <vector>

#include "syntax/tree.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::oracle {

// Whether the kernel can tell how the launch is cut into groups.
bool sees_its_group(const syntax::Tree& tree, syntax::DeclId kernel);

// What a driver might choose for this global size: one that is usual and, if the kernel can tell,
// the smallest and the largest too, and for a small launch those between.
std::vector<std::vector<size_t>> likely_local_sizes(const syntax::Tree& tree, syntax::DeclId kernel,
                                                    const std::vector<size_t>& global,
                                                    const Capabilities& device);

}  // namespace clhunt::oracle
