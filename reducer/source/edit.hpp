// Edits that several passes make.
#pragma once

#include "reducer/source/parsed_case.hpp"
#include "syntax/edit.hpp"

namespace clhunt::reducer {

// Leaves an empty statement where the grammar needs one.
Edit erase_statement(const ParsedCase& parsed, StmtId id);
// Erases one variable of `int a, b;`, or the statement if it declares no other.
Edit erase_variable(const ParsedCase& parsed, DeclId id);

// Erases a use of a variable or field: a read becomes the value seen, and a statement that writes
// it goes. Nothing if that cannot be done.
std::optional<Edit> erase_use(const ParsedCase& parsed, ExprId use);
// The edit that appends a parameter to the kernel.
Edit add_parameter(const ParsedCase& parsed, const std::string& declaration);

// For each token, whether an edit replaces it.
std::vector<bool> edited_tokens(const ParsedCase& parsed, const Edits& edits);

}  // namespace clhunt::reducer
