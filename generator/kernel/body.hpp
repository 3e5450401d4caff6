// The outline of an ordinary kernel: a few variables, random statements, and stores of the results.
#pragma once

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

void mixed_body(Builder& b);

}  // namespace clhunt::generator
