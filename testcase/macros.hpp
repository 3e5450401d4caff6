// Macro expansion, for the few places where a reader without Clang must know what a macro stands
// for: the name in an #include, and the pieces of a host program's string.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "testcase/options.hpp"

namespace clhunt::testcase {

// A definition is what follows `#define`, such as "STR(x) #x". This is the name that it defines.
std::string_view macro_name(std::string_view definition);
// The definition that a -D option makes.
std::string definition_of(const Option& option);

// Gives a macro's definition, and empty text for any other name.
using MacroLookup = std::function<std::string_view(const std::string& name)>;

// All expansions of one expander share one limit on their work.
class MacroExpander {
 public:
  // The result is on one line. Throws InputError, without a position, past the limit.
  std::string expand(std::string_view text, const MacroLookup& lookup);

 private:
  size_t work_ = 0;
};

}  // namespace clhunt::testcase
