#include "runner/sandbox.hpp"

#include "runner/link/far_sandbox.hpp"
#include "runner/local_sandbox.hpp"

namespace clhunt::runner {

std::unique_ptr<Sandbox> start_sandbox(const Prisoner& prisoner,
                                       const std::shared_ptr<link::FarSide>& far,
                                       const Limits& limits) {
  if (far) return std::make_unique<link::FarSandbox>(far, prisoner, limits);
  return std::make_unique<LocalSandbox>(prisoner);
}

}  // namespace clhunt::runner
