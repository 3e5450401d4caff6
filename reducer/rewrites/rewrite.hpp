// Rewrites keep a kernel's meaning, and its text as its author wrote it: macros, comments and
// indentation. They are the candidates for a workaround, the experiments that tell bugs apart, and
// they turn real kernels into new tests.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reducer/rewrites/macros.hpp"
#include "reducer/source/edit.hpp"

namespace clhunt::reducer {

// A function that a rewrite calls. It is defined once, however many places need it.
struct Helper {
  std::string name;
  std::string head;
  std::string body;        // lines, without braces or indentation
  std::string_view needs;  // a feature of the device, if any
};

// One change at one place.
struct Rewrite {
  std::string description;  // "unroll the loop at line 12"
  Edits edits;
  std::string family;  // "unroll loops": the same at every place, and in every kernel
  std::optional<std::string> options;  // new build options
  std::vector<size_t> group;           // a new work-group size
  std::string builtin;                 // that it aims at, if any
  std::vector<Helper> helpers;         // each before those that call it
  // It keeps the meaning while these have their present values. A patch has an #error for others.
  Settings relies_on;
  // The offset of a token that marks the place, and that rewrites of inner places leave alone. By
  // default, where the first edit starts.
  uint32_t anchor = 0;
  Range copied;  // text that it copies from outside its edits
  // From the table of kinds.
  std::string_view kind;
  int breadth = 0;
};
using Rewrites = std::vector<Rewrite>;

// The line as the user's editor numbers it, for a description.
inline uint32_t line_of(const ParsedCase& parsed, const Place& place) {
  return place.file == 0 ? place.line + parsed.test().source_line - 1 : place.line;
}

}  // namespace clhunt::reducer
