// The declarations that a piece of source needs, found by name. That may be a few too many.
#pragma once

#include <map>
#include <set>

#include "generator/mutation/site.hpp"

namespace clhunt::mutation {

// The texts that declare each name.
using Declarations = std::multimap<std::string, Range, std::less<>>;

// Functions, types and variables outside any function.
Declarations file_declarations(const ParsedCase& parsed);

struct Needs {
  std::set<std::string> names;
  std::vector<Range> ranges;  // in source order
};

// Those that the names need, and all that these need in turn.
Needs needs_of(const ParsedCase& parsed, std::vector<std::string> names,
               const Declarations& declarations);

std::vector<std::string> names_in(const ParsedCase& parsed, Range range);

}  // namespace clhunt::mutation
