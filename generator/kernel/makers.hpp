// Declares the makers that the table of features names. features.hpp says what a maker must do.
#pragma once

#include "generator/kernel/features.hpp"

namespace clhunt::generator {

// A row's `none` is declared too, and is never defined.
#define FEATURE(id, name, popularity, weight, statement, expression, ...) \
  bool statement(Builder&);                                               \
  std::optional<Expr> expression(Builder&, NumericType, int);
#include "generator/kernel/features.def"
#undef FEATURE

}  // namespace clhunt::generator
