// Decides which steps have files, and for how long.
#pragma once

#include <deque>

#include "capture/program_run.hpp"
#include "capture/step.hpp"

namespace clhunt::capture {

class StepFiles {
 public:
  StepFiles(const Options& options, const Programs& programs, Report& report)
      : folder_(options.out, options.disk_bytes), programs_(programs), report_(report) {
    report.folder = folder_.path();
  }

  // Each reports what goes wrong, and leaves as much on disk as it can.
  void write_case(Step& step);
  // Stores the blocks that the folder lacks. False if it cannot hold them.
  bool add_data(Step& step, const std::vector<const protocol::Block*>& blocks, const Peer& peer);
  // Makes the step's files stay, unless the room for such is used up.
  bool keep_if_room(Step& step);
  void keep(Step& step);
  // Removes its case. Its data stays for a while, since the next launches may have the same.
  void retire(Step step);
  // Of the retired steps.
  std::optional<Step> take_last(bool only_launches);

  uint64_t kept_bytes() const { return folder_.kept_bytes(); }

 private:
  bool make_room(uint64_t bytes);
  bool add_module(Step& step, const Program::Module& module);
  void note_fault(const std::exception& error);

  CaseFolder folder_;
  const Programs& programs_;
  Report& report_;
  std::map<protocol::Digest, std::weak_ptr<CaseFolder::File>> modules_;
  std::deque<Step> retired_;
  std::optional<Step> last_build_;
};

// Once, and only up to a limit.
void add_remark(std::vector<std::string>& remarks, std::string remark);

}  // namespace clhunt::capture
