#pragma once

#include "reducer/source/edit.hpp"

namespace clhunt::reducer {

// Erases what cannot affect the kernel's output: a slice backwards from its stores and barriers.
// The edits are only sure to leave valid code if all are made.
Edits dead_code_edits(const ParsedCase& parsed);

// The same, as if the parameter `output` were the kernel's only output. This takes it that no
// pointer variable leads to what is erased, so the oracle must check the result.
Edits other_outputs_edits(const ParsedCase& parsed, std::string_view output);

// Erases the statements that never ran.
Edits idle_code_edits(const ParsedCase& parsed);

}  // namespace clhunt::reducer
