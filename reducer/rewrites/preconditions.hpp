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
// The `return`, `goto`, `break` and `continue` statements that leave the statement.
std::vector<StmtId> jumps_leaving(const ParsedCase& parsed, StmtId id);
// Whether a jump may land inside it, or it holds code whose jumps cannot be seen.
bool has_hidden_paths(const ParsedCase& parsed, StmtId id);
// Whether control enters it only at its start, and leaves it only at its end.
bool runs_straight(const ParsedCase& parsed, StmtId id);
// Whether the expression is made of numbers alone.
bool is_constant_expression(const Tree& tree, ExprId id);
// Whether it is evaluated as a function runs, so that a call may take its place.
bool is_run_time_code(const ParsedCase& parsed, ExprId id);
// Whether a token of the text is this word.
bool mentions(const ParsedCase& parsed, Range text, std::string_view word);

// "global ", "local " or "constant "; empty for others.
std::string space_prefix(AddressSpace space);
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
