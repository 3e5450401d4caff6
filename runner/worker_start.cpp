#include "runner/worker_start.hpp"

#include <cstdlib>

namespace clhunt::runner {

std::unique_ptr<Sandbox> start_with_driver(std::vector<std::string> command,
                                           const DriverDevice& device,
                                           const std::vector<std::string>& environment) {
  auto sandbox = std::make_unique<Sandbox>();
  const std::filesystem::path vendors =
      sandbox->add_file("vendors/driver.icd", device.library + "\n").parent_path();

  // Mesa hides its CPU devices unless asked.
  std::vector<std::string> variables;
  if (device.on_request) variables.emplace_back("RUSTICL_ENABLE=llvmpipe");
  if (std::getenv("LP_CL") == nullptr) variables.emplace_back("LP_CL=1");
  variables.insert(variables.end(), environment.begin(), environment.end());
  // Each loader reads some of these. The user's own values have chosen the driver already.
  variables.insert(variables.end(), {"OCL_ICD_VENDORS=" + vendors.string() + "/",
                                     "OPENCL_VENDOR_PATH=" + vendors.string(),
                                     "OCL_ICD_FILENAMES=" + device.library});
  sandbox->start(std::move(command), variables);
  return sandbox;
}

std::unique_ptr<Sandbox> start_worker(const DriverDevice& device,
                                      const std::vector<std::string>& environment) {
  return start_with_driver({process::helper_path("clhunt-worker")}, device, environment);
}

}  // namespace clhunt::runner
