// Keeps new text in the style of the text around it.
#pragma once

#include <string>

#include "reducer/source/edit.hpp"

namespace clhunt::reducer {

// The blanks that start the line which holds `offset`.
std::string indent_at(const ParsedCase& parsed, uint32_t offset);
// Whether only blanks stand before `offset` on its line.
bool starts_line(const ParsedCase& parsed, uint32_t offset);
// One level of the source's indentation.
std::string indent_unit(const ParsedCase& parsed);

// The statements of a loop's body, without its braces.
Range inside_of(const ParsedCase& parsed, StmtId body);
// Whole lines that hold `text`, which stood at `offset`, now indented by `indent`.
std::string reindented(const ParsedCase& parsed, std::string_view text, uint32_t offset,
                       const std::string& indent);
// `text` without the white space at its ends.
Range trimmed(const ParsedCase& parsed, Range text);

// Puts `opening` before an expression, and a closing bracket after it.
Edits wrapped(const ParsedCase& parsed, ExprId id, const std::string& opening);
// The name that unused_name would give if it had given `earlier` others, and they were in use.
std::string numbered_name(const ParsedCase& parsed, const std::string& stem, size_t earlier);

}  // namespace clhunt::reducer
