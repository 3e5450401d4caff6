#pragma once

#include <span>
#include <string>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::runner {

struct MergedProgram {
  std::string source;
  std::vector<std::string> kernels;  // each case's kernel under its new name
};

// Puts the sources one after another, with a suffix on every name that one declares at file
// scope. For sources without macros, such as generated ones. A single case stays as it is.
MergedProgram merge_sources(std::span<const Case* const> tests);

// Whether each means in one program with the other what it means alone: they are built alike, have
// no macros, and have the same pragmas, apart from those of loops.
bool can_share_program(const Case& a, const Case& b);

}  // namespace clhunt::runner
