// Turns a finished body into a case: its prototype, options, launch and requirements.
#pragma once

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

Generated assemble(Builder& b);

// The name without types and widths, as Generated::builtins has it.
std::string family_name(std::string_view builtin);

}  // namespace clhunt::generator
