#pragma once

#include "runner/backend.hpp"
#include "runner/target.hpp"

namespace clhunt::runner {

// Builds the program. A build error becomes `invalid` or `unsupported` where the driver refuses
// options that it may refuse, or says that a variable of its own is in the way.
Result build_and_blame(Backend& backend, const KernelRun& program, const Target& target,
                       const Limits& limits);

}  // namespace clhunt::runner
