// No driver is blamed for a SPIR-V module unless `spirv-val` accepts it.
#pragma once

#include "runner/limits.hpp"
#include "runner/result.hpp"

namespace clhunt::runner {

// A pass; a build error, whose title is the validator's complaint; or `unsupported` where the
// validator cannot tell. It is the one that lies beside the producer's program, or else in PATH.
// Throws InputError if there is none.
Result validate_module(const std::string& module, const std::string& producer,
                       const Limits& limits);

}  // namespace clhunt::runner
