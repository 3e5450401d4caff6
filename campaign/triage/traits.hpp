// What a kernel is made of, in words such as "call:mad_sat", "nested-loop" or "type:half". They
// come from the text alone, so a generated kernel and a reduced one can be compared.
#pragma once

#include <set>
#include <string>

#include "testcase/case.hpp"

namespace clhunt::campaign {

using Traits = std::set<std::string>;

Traits traits_of(const Case& test);

// The text does not show how long a kernel runs. This notes a long run of the oracle's in the case.
void note_steps(Case& test, uint64_t steps);

// The traits of a reduced case that are likely to matter. One bug shows with many types and
// operators: beside a built-in they do not count, and beside control flow only the kind of type.
Traits cause_of(const Case& reduced);

// The cause of a case that is hardly more than one call of a built-in; empty for any other.
Traits evident_cause_of(const Case& test);

// CPU drivers cut a kernel up at its barriers. Where that goes wrong, the types do not matter, and
// chance decides whether the kernel then miscounts, strays, crashes or spins.
bool has_barrier_under_control(const Traits& traits);

// Whether a kernel with these traits has everything that the cause needs.
bool explains(const Traits& cause, const Traits& traits);

// Whether two reduced cases probably show one bug.
inline bool are_related(const Traits& a, const Traits& b) {
  return a == b || explains(a, b) || explains(b, a);
}

std::string joined(const Traits& traits);

}  // namespace clhunt::campaign
