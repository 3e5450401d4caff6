// Puts stacks into words.
#pragma once

#include <string>
#include <vector>

#include "runner/protocol.hpp"
#include "runner/result.hpp"

namespace clhunt::runner {

inline constexpr std::string_view kKernelCode = "kernel code";

// "llvm::Value::getName (libLLVM-15.so.1+0x1234)", or only what is in the brackets if stripped.
std::string describe(const protocol::Frame& frame);

// The one or two places that identify a crash, innermost first. Skips the C and C++ libraries.
// For a stack overflow, which can strike anywhere in the cycle, names one fixed frame of the cycle.
std::vector<std::string> blamed_places(const std::vector<protocol::Frame>& frames);

// Of a thread that was running.
Site site_of(const std::vector<protocol::Frame>& frames);

}  // namespace clhunt::runner
