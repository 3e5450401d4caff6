// The preprocessor directives of a source, unevaluated.
#pragma once

#include <string_view>
#include <vector>

namespace clhunt::testcase {

// All views point into the source.
struct Directive {
  std::string_view name;     // "include"
  std::string_view operand;  // from the next token to the last
  size_t begin = 0;          // of the #
  size_t end = 0;            // past the last token
};

struct Directives {
  std::vector<Directive> list;
  std::string_view guard;  // the macro of an include guard that encloses the whole source
};

Directives find_directives(std::string_view source);

}  // namespace clhunt::testcase
