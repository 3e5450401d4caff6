// One job's workers with breakpoints on one target. Tests run here first; whatever fails is
// confirmed without breakpoints.
#pragma once

#include "campaign/model/failure.hpp"
#include "runner/coverage/meter.hpp"

namespace clhunt::campaign {

class Scout {
 public:
  // Runs a trivial kernel, which shows most obstacles.
  Scout(const runner::Target& target, const runner::Limits& limits, const Path& map);

  const std::optional<std::string>& obstacle() const { return meter_.obstacle(); }
  // While many blocks are new, their breakpoints take much of a test's time.
  bool is_slowed() const { return is_slowed_; }

  // The reference holds until the next call.
  runner::Runner& runner_with(const std::vector<std::string>& switches);
  // Since the last call.
  uint64_t take_new_blocks(const runner::Result& last);
  void retire_switched_worker() { switched_.reset(); }

 private:
  runner::coverage::Meter meter_;
  std::vector<std::string> switches_;
  std::optional<runner::Runner> switched_;
  bool is_slowed_ = true;
};

}  // namespace clhunt::campaign
