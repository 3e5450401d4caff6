#pragma once

#include "runner/worker/device_area.hpp"

namespace clhunt::runner::worker {

// `in_pieces` holds the areas that have been filled beforehand, and afterwards those to fetch.
std::vector<protocol::Memory> run_kernel(const Session& session, cl_program program,
                                         const protocol::RunKernel& request,
                                         DeviceAreas& in_pieces);

}  // namespace clhunt::runner::worker
