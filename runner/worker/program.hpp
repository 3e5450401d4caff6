#pragma once

#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

// Throws CallError, with the build log as its detail.
Program build_program(const Session& session, const protocol::Build& request);

std::vector<Kernel> kernels_in(cl_program program);

}  // namespace clhunt::runner::worker
