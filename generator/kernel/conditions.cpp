// The conditions of control.hpp.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Op some_ordering(Builder& b) {
  return b.random.one_of({Op::Less, Op::Less, Op::LessEqual, Op::Greater, Op::GreaterEqual});
}

// A bound that some values of the range are below, and some not.
Expr bound_inside(Builder& b, const Range& range) {
  const int value = b.random.between(static_cast<int>(std::min(range.low + 1, range.high)),
                                     static_cast<int>(range.high));
  return b.random.chance(65) ? number(value) : hidden(b, value);
}

Expr value_condition(Builder& b) {
  const NumericType type = some_type(b);
  if (type.width > 1 && b.uses(Feature::RelationalBuiltins, 60)) {
    const char* name = b.random.one_of({"any", "all"});
    return builtin(name, kInt, {0, 1}, {some_comparison(b, type, 0)});
  }
  if (is_integer(type.scalar) && b.random.chance(35)) {
    const Expr value = expression(b, {type.scalar}, 0);
    return value & b.random.one_of({1, 1, 2, 3, 4});
  }
  return some_comparison(b, {type.scalar}, b.random.below(2));
}

Expr simple_condition(Builder& b) {
  if (b.random.chance(20)) {
    if (const std::optional<Expr> counter = read_counter(b)) {
      const Op op = b.random.one_of({Op::Equal, Op::NotEqual, Op::Less, Op::GreaterEqual});
      return binary(op, *counter, bound_inside(b, counter->range));
    }
  }
  if (b.control().uniform_only) return value_condition(b);
  if (b.random.chance(20)) return uniform_condition(b);
  return b.random.chance(50) ? id_condition(b) : value_condition(b);
}

}  // namespace

Expr some_condition(Builder& b) {
  Expr first = simple_condition(b);
  if (b.random.chance(82)) return first;
  const Op op = b.random.one_of({Op::LogicalAnd, Op::LogicalOr});
  return binary(op, std::move(first), simple_condition(b));
}

Expr id_condition(Builder& b) {
  const Expr id = b.random.chance(75) ? local_id(b) : global_id(b);
  switch (b.random.below(6)) {
    case 0: return binary(Op::Equal, id, b.random.chance(70) ? 0 : id.range.high);
    case 1: return binary(Op::NotEqual, id, b.random.chance(70) ? 0 : id.range.high);
    case 2: return b.random.chance(50) ? id & 1 : binary(Op::Equal, id % b.random.between(2, 3), 0);
    case 3: return binary(Op::GreaterEqual, id, bound_inside(b, id.range));
    default: return binary(Op::Less, id, bound_inside(b, id.range));
  }
}

Expr uniform_condition(Builder& b) {
  if (b.plan.geometry.groups() > 1 && b.random.chance(20)) {
    const Expr group = group_id(b);
    const Op op = b.random.one_of({Op::NotEqual, Op::Less, Op::GreaterEqual});
    return binary(op, group, bound_inside(b, group.range));
  }
  if (b.random.chance(20)) {
    const SavedControl saved(b);
    b.control().uniform_only = true;
    return simple_condition(b);
  }
  const int value = b.random.between(1, 5);
  const Expr setting = hidden(b, value);
  switch (b.random.below(4)) {
    case 0: return binary(Op::Equal, setting, value);
    case 1: return binary(Op::Greater, setting, b.random.below(value + 1));
    default: return binary(Op::NotEqual, setting, 0);
  }
}

Expr false_condition(Builder& b) {
  if (b.random.chance(30)) {
    const Expr value = convert(b, load_input(b, kInt), kInt);
    if (value.range.high < 1000) return binary(Op::Greater, value, value.range.high);
  }
  if (b.random.chance(60)) {
    const Expr id = some_id(b);
    const int beyond = static_cast<int>(id.range.high) + b.random.between(1, 2);
    const Op op = b.random.chance(75) ? Op::GreaterEqual : Op::Equal;
    return binary(op, id, b.random.chance(75) ? hidden(b, beyond) : number(beyond));
  }
  const int value = b.random.between(1, 5);
  const Expr setting = hidden(b, value);
  return binary(b.random.one_of({Op::NotEqual, Op::Less, Op::Greater}), setting, value);
}

Expr some_comparison(Builder& b, NumericType type, int depth) {
  const Op op = b.random.chance(85) ? some_ordering(b) : b.random.one_of({Op::Equal, Op::NotEqual});
  const Expr left = expression(b, type, depth);
  return binary(op, left, partner_of(b, left, depth));
}

}  // namespace clhunt::generator
