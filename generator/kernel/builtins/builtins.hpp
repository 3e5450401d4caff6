// The parts of the generator that are written from the oracle's table of built-ins.
#pragma once

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

// The body of the `builtins` profile. Consecutive seeds walk through every function, lane type,
// width and overload.
void write_builtin_sweep(Builder& b);

// Gives the plan the launch and the language that its place in the sweep needs.
void adapt_to_sweep(Plan& plan, const Request& request);

}  // namespace clhunt::generator
