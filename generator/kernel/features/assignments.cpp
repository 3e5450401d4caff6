// Assignments and new variables.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {

bool assignment_statement(Builder& b) {
  const Variable& variable = *b.random.pick(variables_where(b, is_freely_writable));
  // Overwriting a whole variable would lose all that was computed into it, unless only some
  // items do it.
  const bool loses_little = !variable.type.is_number() || !b.control().converged;
  if (loses_little && b.random.chance(35)) {
    const Expr place = number_in(b, variable);
    Expr value = expression(b, place.type);
    assign(b, place, value == place ? some_literal(b, place.type) : std::move(value));
  } else {
    emit_update(b);
  }
  return true;
}

bool declaration_statement(Builder& b) {
  const NumericType type = some_type(b);
  if (b.random.chance(30)) {
    declare_number(b, type);
    return true;
  }
  // Keeping the value's own range spares guards where it is used.
  const Expr value = temporary(b, expression(b, type, b.plan.expression_depth));
  if (is_literal(value)) return false;
  b.add(constant_view(value)).unobserved = true;
  return true;
}

}  // namespace clhunt::generator
