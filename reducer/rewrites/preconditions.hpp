// Questions that several rewrites must ask before they may claim to keep a kernel's meaning.
#pragma once

#include "reducer/rewrites/macros.hpp"

namespace clhunt::reducer {

// Whether a pointer to the variable, or to a part of it, is ever made.
bool escapes(const ParsedCase& parsed, DeclId variable);
// Whether evaluating the expression twice, or not at all, is the same as once.
bool is_repeatable(const ParsedCase& parsed, ExprId id);
// Whether a copy of the statement elsewhere does the same. It has no label, no `case` of an outer
// switch, no static variable, and nothing whose jumps cannot be seen.
bool is_copyable(const ParsedCase& parsed, StmtId id);

// The text of a declaration before its name.
Range specifiers_of(const ParsedCase& parsed, DeclId id);
// The brackets after its name.
Range extents_of(const ParsedCase& parsed, DeclId id);
// The settings on which the type rests, leaving out the lengths of arrays.
Settings behind_type(const ParsedCase& parsed, const Macros& macros, DeclId id, uint32_t seen_from);
Settings behind_type(const ParsedCase& parsed, const Macros& macros, ExprId id);

// Text for an operand. A macro is put in brackets, since -DN=1+1 has none of its own.
std::string operand_text(const ParsedCase& parsed, const Macros& macros, ExprId id);

}  // namespace clhunt::reducer
