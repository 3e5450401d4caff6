#pragma once

#include <memory>
#include <string>

#include "runner/limits.hpp"
#include "runner/result.hpp"
#include "runner/target.hpp"
#include "testcase/case.hpp"

namespace clhunt::runner {

// The steps of a test on one kind of target. Each result holds the CPU time of its step.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual Result build(const KernelRun& program, const Limits& limits) = 0;
  // False once the built program is lost, as it is with its worker.
  virtual bool holds_program() const = 0;
  // Runs `kernel` of the built program with the launch and arguments of `test`.
  virtual Result launch(const KernelRun& test, const std::string& kernel, const Limits& limits) = 0;
  virtual Result release(const Limits& limits) = 0;
  // Runs a valid host-API case. Only a device can.
  virtual Result run_api(const api::HostProgram& /*program*/, const Limits& /*limits*/) {
    return {.outcome = Outcome::Unsupported};
  }

  // Whether the next build will be the first of its process.
  virtual bool is_fresh() const = 0;
  virtual void retire() = 0;
};

std::unique_ptr<Backend> make_driver_backend(const Target& target);
std::unique_ptr<Backend> make_compiler_backend(const Target& target);
std::unique_ptr<Backend> make_module_backend(const Target& target,
                                             std::unique_ptr<Backend> consumer);

}  // namespace clhunt::runner
