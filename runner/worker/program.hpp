#pragma once

#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

// Throws CallError, with the build log as its detail.
Program build_program(const Session& session, const protocol::Build& request);

}  // namespace clhunt::runner::worker
