#pragma once

#include "reducer/source/edit.hpp"

namespace clhunt::reducer {

// Puts the callee's body in the place of a call, with the same meaning. Nothing where the call
// is not sure to run once with its statement, or a macro hides a name that must change.
std::optional<Edits> inline_call(const ParsedCase& parsed, ExprId call);

// Erases a function and its prototypes.
Edits erase_function(const ParsedCase& parsed, DeclId function);

}  // namespace clhunt::reducer
