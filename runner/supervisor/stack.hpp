#pragma once

#include <vector>

#include "runner/protocol.hpp"

namespace clhunt::runner::supervisor {

// The stack of a thread that we hold stopped under ptrace, innermost first.
std::vector<protocol::Frame> stack_of(int thread);

}  // namespace clhunt::runner::supervisor
