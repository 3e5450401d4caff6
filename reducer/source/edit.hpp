// Edits of source text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reducer/source/parsed_case.hpp"

namespace clhunt::reducer {

// An empty range inserts, and an empty text deletes.
struct Edit {
  Range range;
  std::string text;
};
using Edits = std::vector<Edit>;

inline Edit insert_at(uint32_t offset, std::string text) {
  return {{offset, offset}, std::move(text)};
}

// Deletes all of `outer` but `inner`. What is kept stays open to other edits.
inline Edits keep_only(Range outer, Range inner) {
  return {{{outer.begin, inner.begin}, ""}, {{inner.end, outer.end}, ""}};
}

inline void append(Edits& edits, const Edits& more) {
  edits.insert(edits.end(), more.begin(), more.end());
}

// Leaves an empty statement where the grammar needs one.
Edit erase_statement(const ParsedCase& program, StmtId id);
// Erases one variable of `int a, b;`, or the statement if it declares no other.
Edit erase_variable(const ParsedCase& program, DeclId id);

// Erases a use of a variable or field: a read becomes the value seen, and a statement that writes
// it goes. Nothing if that cannot be done.
std::optional<Edit> erase_use(const ParsedCase& program, ExprId use);
// The edit that appends a parameter to the kernel.
Edit add_parameter(const ParsedCase& program, const std::string& declaration);

// For each token, whether an edit replaces it.
std::vector<bool> edited_tokens(const ParsedCase& program, const Edits& edits);

// The indices of the edits in source order, without those that start inside an earlier one.
std::vector<size_t> effective_order(const Edits& edits);

// The text of `within` after the edits, which lie inside it.
std::string apply_edits(std::string_view source, const Edits& edits, Range within);
std::string apply_edits(std::string_view source, const Edits& edits);

}  // namespace clhunt::reducer
