#pragma once

#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "runner/sandbox.hpp"

namespace clhunt::runner {

class LocalSandbox final : public Sandbox {
 public:
  explicit LocalSandbox(const Prisoner& prisoner);
  ~LocalSandbox() override { end(); }

  const std::filesystem::path& folder() const { return scratch_.path(); }
  bool is_running() override;

  Ending request(const protocol::Request& message, Phase phase, const Limits& limits) override;
  Ending await_ending(Phase phase, const Limits& limits) override;
  // For an ending that the caller finds wanting. Throws MachineFault if one explains it.
  void rule_out_machine_fault(const Ending& ending) const;

  Seconds cpu_used() const override { return cpu_; }
  size_t resident_bytes() const override { return resident_bytes_ + files_.in_memory; }

 private:
  std::filesystem::path add_file(const ScratchFile& file) const;
  std::vector<std::string> variables_for(const Prisoner& prisoner) const;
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
  process::ScratchFolder::Room files_;
  std::chrono::steady_clock::time_point files_measured_ = std::chrono::steady_clock::now();
};

inline constexpr std::string_view kWarningPrefix = "clhunt: warning: ";

// For a protection that a machine does not allow, of which each sandbox would tell again.
void warn_once(const std::string& message);

}  // namespace clhunt::runner
