// How a group is cut into sub-groups is the device's choice, and so is a local size that is null. A
// kernel that can tell is run in each likely way. A value is known where they all agree.
#pragma once

#include "oracle/interpreter/run.hpp"

namespace clhunt::oracle {

Judgement run_in_every_layout(const interpreter::Bytecode& bytecode,
                              interpreter::Invocation invocation, const Capabilities& device);

}  // namespace clhunt::oracle
