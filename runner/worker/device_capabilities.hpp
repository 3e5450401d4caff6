#pragma once

#include "runner/worker/opencl.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::runner::worker {

// What the device says of itself. Vector subscripts, which no query covers, are assumed.
Capabilities capabilities_of(cl_device_id device, cl_context context);

}  // namespace clhunt::runner::worker
