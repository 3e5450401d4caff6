#pragma once

#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

// Launches the kernel and reads its memory back, announcing each phase. Throws CallError.
std::vector<protocol::Memory> run_kernel(const Session& session, cl_program program,
                                         const protocol::RunKernel& request);

}  // namespace clhunt::runner::worker
