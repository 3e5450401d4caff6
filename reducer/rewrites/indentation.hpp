// Keeps new text in the style of the text around it.
#pragma once

#include <string>

#include "reducer/source/parsed_case.hpp"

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

}  // namespace clhunt::reducer
