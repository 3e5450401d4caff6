#pragma once

#include "oracle/interpreter/bytecode.hpp"

namespace clhunt::oracle::interpreter {

// For each instruction, its immediate post-dominator: the first that every path from it comes to.
// That is code.size() where the paths only meet after their function has returned.
std::vector<uint32_t> find_joins(const std::vector<Instruction>& code);

}  // namespace clhunt::oracle::interpreter
