// A build, a launch or another call in which a driver may fail, and the case that stands for it.
#pragma once

#include "capture/capture.hpp"
#include "capture/case_folder.hpp"
#include "capture/programs.hpp"

namespace clhunt::capture {

struct Step {
  Recorded facts;
  protocol::ProgramId program = protocol::ProgramId::None;
  protocol::DeviceId device = protocol::DeviceId::None;
  int pid = 0;
  std::string file_name;
  std::optional<protocol::Launch> launch;
  std::vector<protocol::Output> outputs;
  std::vector<std::string> remarks;  // on what its case lacks
  bool is_wanted = false;            // its case is to stay, though nothing goes wrong

  CaseFolder::Held text;
  std::vector<CaseFolder::Held> data;
};

// Why no case can hold the whole launch, such as "its argument p is an SVM pointer".
std::optional<std::string> find_gap(const protocol::Launch& launch, const Signature& signature);

// The files of the launch's blocks must be there if `facts.has_inputs`.
std::string case_text(const Step& step, const Program& program);

}  // namespace clhunt::capture
