#pragma once

#include "runner/backend.hpp"

namespace clhunt::runner {

// Builds the program. A build error becomes `invalid` or `unsupported` where the driver refuses
// options that it may refuse.
Result build_and_blame(Backend& backend, const KernelRun& program, const Capabilities& device,
                       const Limits& limits);

}  // namespace clhunt::runner
