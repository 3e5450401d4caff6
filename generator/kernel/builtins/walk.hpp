// The order in which seeds visit the probes.
#pragma once

#include "generator/kernel/builtins/probes.hpp"
#include "generator/kernel/plan.hpp"

namespace clhunt::generator {

// The calls of one kernel: a group of functions, and a few of the other probes. Consecutive seeds
// visit all whose types the plan has, then go round again with each probe's next overload.
std::vector<ProbeCall> sweep_step(const Plan& plan);

Language language_needed(const Probe& probe);

}  // namespace clhunt::generator
