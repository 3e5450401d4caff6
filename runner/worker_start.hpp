#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runner/sandbox.hpp"
#include "runner/target.hpp"

namespace clhunt::runner {

// A program whose ICD loader sees no driver but that of `device`.
std::unique_ptr<Sandbox> start_with_driver(std::vector<std::string> command,
                                           const DriverDevice& device,
                                           const std::vector<std::string>& environment);
std::unique_ptr<Sandbox> start_worker(const DriverDevice& device,
                                      const std::vector<std::string>& environment);

}  // namespace clhunt::runner
