// In: a target, and tests. Out: how many blocks of the driver each test was the first to reach.
// The driver is not rebuilt: breakpoints/breakpoints.hpp says how the blocks are seen.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "process/scratch_folder.hpp"
#include "runner/coverage/breakpoints/mailbox.hpp"
#include "runner/coverage/breakpoints/shared_file.hpp"
#include "runner/runner.hpp"

namespace clhunt::runner::coverage {

struct Measured {
  Result result;  // a failure only if the driver fails without breakpoints
  uint64_t new_blocks = 0;
  bool was_cut_short = false;  // by a failure that only showed with breakpoints
};

// For one thread at a time; make one for each job.
class Meter {
 public:
  // The folder `map` holds what has been reached, and is made if need be; reach_in() reads it.
  // Meters that share it, at once or in a later run, count each block only once between them.
  Meter(const Target& target, const Limits& limits, const std::filesystem::path& map);

  // Runs the test with breakpoints. Unless it runs to its end, it runs again in a new worker that
  // has none, which gives the result. Once there is an obstacle, it only runs without them.
  Measured measure(const std::function<Result(Runner&)>& test);
  // Why coverage cannot be had. Some causes show only when a test has run.
  const std::optional<std::string>& obstacle() const { return obstacle_; }

  // The parts of measure(), for a caller that confirms failures itself. It must do so with a
  // runner of its own, and must not store or show the target of this one.
  Runner& runner() { return obstacle_ ? plain_ : instrumented_; }
  // Since the last call, in all workers, and in any runner that was made from runner()'s target.
  // `last` is the latest result, which may reveal an obstacle.
  uint64_t take_new_blocks(const Result& last);
  // For a failure that showed only with breakpoints: finds out whether the driver objects to them
  // altogether, which is an obstacle. Only the first call takes time.
  void look_for_objection();

 private:
  Result run_instrumented(const std::function<Result(Runner&)>& test);
  Mailbox& mailbox() const { return *mailbox_file_.at<Mailbox>(0); }

  process::ScratchFolder scratch_;
  SharedFile mailbox_file_;
  Runner plain_;
  Runner instrumented_;
  std::optional<std::string> obstacle_;
  uint64_t blocks_taken_ = 0;
  bool has_looked_for_objection_ = false;
};

}  // namespace clhunt::runner::coverage
