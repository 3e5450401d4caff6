#pragma once

#include "oracle/values/context.hpp"
#include "testcase/expectation.hpp"

namespace clhunt::oracle {

// What an output of `type` that holds `lane` is compared with. All NaNs match each other. Every
// opaque lane allows anything: whether that is the kernel's fault is for the caller to say.
Allowed allowed(Scalar type, const Lane& lane, const FloatRules& rules);

}  // namespace clhunt::oracle
