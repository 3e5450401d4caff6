#pragma once

#include <string>
#include <vector>

#include "runner/device.hpp"
#include "runner/worker/opencl.hpp"

namespace clhunt::runner::worker {

// Every device that the loader shows. `library` only serves to explain why there is none.
std::vector<Device> describe_devices(const std::string& library);
Session open_device(const protocol::OpenDevice& request);

}  // namespace clhunt::runner::worker
