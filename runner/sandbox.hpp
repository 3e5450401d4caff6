#pragma once

#include <string>
#include <vector>

#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "runner/ending.hpp"
#include "runner/limits.hpp"

namespace clhunt::runner {

// One program under the warden, with its scratch folder. The warden confines it; this class
// enforces the limits on time, memory and output.
class Sandbox {
 public:
  ~Sandbox() { end(); }

  const std::filesystem::path& folder() const { return scratch_.path(); }

  void start(std::vector<std::string> command, const std::vector<std::string>& environment);
  bool is_running();

  // Both kill the program unless it answers in time, and throw Interrupted when told to stop.
  Ending request(const protocol::Request& message, Phase phase, const Limits& limits);
  Ending await_ending(Phase phase, const Limits& limits);

  Seconds cpu_used() const { return cpu_; }
  size_t resident_bytes() const { return resident_bytes_; }

 private:
  // Notes in `ending` how far the request has come.
  How watch(Ending& ending, const Limits& limits);
  void end();
  void measure();
  protocol::Snapshot take_snapshot();
  void mark_generated_code(std::vector<protocol::Frame>& frames) const;

  process::ScratchFolder scratch_;
  std::optional<process::Child> child_;
  Seconds cpu_{0};
  size_t resident_bytes_ = 0;
};

}  // namespace clhunt::runner
