#pragma once

#include <optional>
#include <string>

#include "syntax/tree.hpp"
#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::diagnosis {

// Names the limit of the device that the kernel's variables and parameters exceed, if any. The
// runner checks the limits that need no tree. Nothing where there is no device.
std::optional<std::string> limit_exceeded_by_source(const syntax::Tree& tree, const KernelRun& test,
                                                    const Capabilities& device);

}  // namespace clhunt::diagnosis
