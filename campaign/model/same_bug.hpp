// Whether two findings show the same bug, as far as their signatures and causes tell.
#pragma once

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

bool names_a_builtin(const Traits& traits);

// CPU drivers cut a kernel up at its barriers. Where that goes wrong, the types do not matter, and
// chance decides whether the kernel then miscounts, strays, crashes or spins.
bool has_barrier_under_control(const Traits& traits);
bool is_barrier_miscompile(const Finding& finding);

// Whether a kernel with these traits has everything that the cause needs.
bool explains(const Traits& cause, const Traits& traits);
// Whether two reduced cases probably show one bug.
bool are_related(const Traits& a, const Traits& b);

bool is_same_bug(const Finding& a, const Finding& b);

}  // namespace clhunt::campaign
