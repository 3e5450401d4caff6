#include "runner/worker_start.hpp"

#include <cstdlib>

#include "corpus/files.hpp"

namespace clhunt::runner {

std::unique_ptr<Sandbox> start_with_driver(std::vector<std::string> command,
                                           const std::string& library,
                                           const std::vector<std::string>& environment) {
  auto sandbox = std::make_unique<Sandbox>();
  const std::filesystem::path vendors = sandbox->folder() / "vendors";
  std::filesystem::create_directory(vendors);
  corpus::write_file(vendors / "driver.icd", library + "\n");

  // ocl-icd reads the first variable; the Khronos loader reads both.
  std::vector<std::string> variables = {"OCL_ICD_VENDORS=" + vendors.string() + "/",
                                        "OCL_ICD_FILENAMES=" + library};
  // Mesa hides its CPU devices unless asked.
  if (std::getenv("RUSTICL_ENABLE") == nullptr) variables.emplace_back("RUSTICL_ENABLE=llvmpipe");
  if (std::getenv("LP_CL") == nullptr) variables.emplace_back("LP_CL=1");
  variables.insert(variables.end(), environment.begin(), environment.end());
  sandbox->start(std::move(command), variables);
  return sandbox;
}

std::unique_ptr<Sandbox> start_worker(const std::string& library,
                                      const std::vector<std::string>& environment) {
  return start_with_driver({process::helper_path("clhunt-worker")}, library, environment);
}

}  // namespace clhunt::runner
