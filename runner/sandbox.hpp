#pragma once

#include <string>
#include <vector>

#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "runner/ending.hpp"
#include "runner/limits.hpp"
#include "runner/machine_fault.hpp"

namespace clhunt::runner {

// One program under the supervisor, with its scratch folder. The supervisor confines it; this class
// enforces the limits on time, memory and output.
class Sandbox {
 public:
  ~Sandbox() { end(); }

  const std::filesystem::path& folder() const { return scratch_.path(); }

  // Puts a file into the folder, and gives its path. Throws MachineFault.
  std::filesystem::path add_file(const std::filesystem::path& name, std::string_view text) const;
  void start(std::vector<std::string> command, const std::vector<std::string>& environment);
  bool is_running();

  // Both kill the program unless it answers in time. They throw Interrupted when told to stop, and
  // MachineFault for a failure that is not the program's.
  Ending request(const protocol::Request& message, Phase phase, const Limits& limits);
  Ending await_ending(Phase phase, const Limits& limits);
  // For an ending that the caller finds wanting. Throws MachineFault if one explains it.
  void rule_out_machine_fault(const Ending& ending) const;

  Seconds cpu_used() const { return cpu_; }
  // With its scratch files, if they lie in memory.
  size_t resident_bytes() const { return resident_bytes_ + file_bytes_; }

 private:
  // Notes in `ending` how far the request has come.
  How watch(Ending& ending, const Limits& limits);
  void end();
  void measure();
  protocol::Snapshot take_snapshot();
  void mark_generated_code(std::vector<protocol::Frame>& frames) const;

  process::ScratchFolder scratch_{process::folder_for_busy_files()};
  std::optional<process::Child> child_;
  Surroundings surroundings_;
  process::Command program_;
  Seconds cpu_{0};
  bool is_stopped_ = false;
  size_t resident_bytes_ = 0;
  size_t file_bytes_ = 0;
  std::chrono::steady_clock::time_point files_measured_ = std::chrono::steady_clock::now();
};

}  // namespace clhunt::runner
