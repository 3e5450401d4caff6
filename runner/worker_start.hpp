#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runner/sandbox.hpp"

namespace clhunt::runner {

// A program whose ICD loader sees no driver but `library`.
std::unique_ptr<Sandbox> start_with_driver(std::vector<std::string> command,
                                           const std::string& library,
                                           const std::vector<std::string>& environment);
std::unique_ptr<Sandbox> start_worker(const std::string& library,
                                      const std::vector<std::string>& environment);

}  // namespace clhunt::runner
