// In: a case with its launch and arguments, and a target. Out: how it ended. The driver lives in
// a sandboxed worker that stays warm between cases and is replaced when it dies.
//
// The runner knows no oracle: it compares with the case's own expectations, and it is the
// caller who turns a failure into `invalid` where the kernel is at fault.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runner/limits.hpp"
#include "runner/result.hpp"
#include "runner/target.hpp"
#include "testcase/case.hpp"

namespace clhunt::runner {

class Backend;

// For one thread at a time; make one for each job.
class Runner {
 public:
  explicit Runner(Target target, Limits limits = {});
  ~Runner();
  Runner(Runner&&) noexcept;
  Runner& operator=(Runner&&) noexcept;

  const Target& target() const { return target_; }
  Limits& limits() { return limits_; }

  Result run(const Case& test);
  // Stops after the build. Creating the kernel belongs to the launch.
  Result build(const Case& test);

  // Builds cases with the same options and route as one program, which is cheaper on most drivers,
  // and launches each. A program that fails to build is split until the culprit stands alone. A
  // failure may still be due to a neighbour: confirm it alone in a new worker.
  std::vector<Result> run_batch(std::span<const Case> tests);

  // One build of cases that can share a program, and then a launch of each, within `launch_limit`.
  // It stops at a launch that ends the worker, and so may give fewer results. It gives none if the
  // build fails.
  std::vector<Result> run_together(std::span<const Case* const> tests, Seconds launch_limit);

  // Whether the next run finds a worker that has loaded the driver.
  bool is_warm() const;
  // The next run starts a new worker.
  void retire_worker();

 private:
  // Runs the case's earlier ones in a new worker. Gives a result if one cannot run, or ends it.
  std::optional<Result> replay_earlier(const Case& test);
  Result run_after_earlier(const Case& test);

  Target target_;
  Limits limits_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace clhunt::runner
