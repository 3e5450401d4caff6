#pragma once

#include "capture/layer/objects.hpp"

namespace clhunt::capture::layer {

// Has clhunt write the case for a call that is about to be forwarded.
inline protocol::StepId begin_step(protocol::StepKind kind, protocol::ProgramId program,
                                   const std::string& kernel = {}) {
  if (program == protocol::ProgramId::None) return protocol::StepId::None;
  return ask<protocol::StepId>(protocol::Begin{kind, program, kernel});
}

inline void end_step(protocol::StepId step, cl_int code) {
  if (step != protocol::StepId::None) record([&] { tell(protocol::End{step, code}); });
}

}  // namespace clhunt::capture::layer
