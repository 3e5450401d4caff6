// Rewrites keep a kernel's meaning, and its text as its author wrote it: macros, comments and
// indentation. They are the candidates for a workaround, and they turn real kernels into new tests.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reducer/rewrites/macros.hpp"
#include "reducer/source/edit.hpp"

namespace clhunt::reducer {

struct Rewrite {
  std::string description;  // "unroll the loop at line 12"
  Edits edits;
  // Rewrites that share this description are also offered all at once.
  std::string everywhere;
  std::optional<std::string> options;  // new build options
  std::string_view kind;               // set by list_rewrites
  // It keeps the meaning while these have their present values. list_rewrites adds an #error for
  // any others, or drops the rewrite.
  Settings relies_on;
};
using Rewrites = std::vector<Rewrite>;

// The line as the user's editor numbers it, for a description.
inline uint32_t line_of(const ParsedCase& parsed, const Place& place) {
  return place.file == 0 ? place.line + parsed.test().source_line - 1 : place.line;
}

// Each that builds keeps the meaning for every input and every -D, by its own precondition. Some do
// not build.
Rewrites list_rewrites(const ParsedCase& parsed);

}  // namespace clhunt::reducer
