// What a kernel is made of, in words such as "call:mad_sat", "nested-loop" or "type:half". They
// come from the text alone, so a generated kernel and a reduced one can be compared.
#pragma once

#include <set>
#include <string>

#include "corpus/case.hpp"

namespace clhunt::campaign {

using Traits = std::set<std::string>;

Traits traits_of(const Case& test);

// The traits of a reduced case that are likely to matter. One bug shows with many types and
// operators, so those only count where there is nothing else.
Traits cause_of(const Case& reduced);

// Whether a kernel with these traits has everything that the cause needs.
bool explains(const Traits& cause, const Traits& traits);

// Whether two reduced cases probably show one bug.
inline bool are_related(const Traits& a, const Traits& b) {
  return a == b || explains(a, b) || explains(b, a);
}

std::string joined(const Traits& traits);

}  // namespace clhunt::campaign
