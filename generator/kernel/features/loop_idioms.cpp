// Loops that optimisers replace: by a vector reduction, a formula, or a memory copy.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// Each level counts up to the counter of the level above.
void emit_triangle(Builder& b, const Expr& bound, int levels, Variable& total) {
  emit_loop(b, bound, [&](const Expr& index) {
    if (levels > 1) return emit_triangle(b, index, levels - 1, total);
    Expr term = index;
    if (b.random.chance(40)) term = term * (b.random.chance(60) ? index : number(3));
    if (b.random.chance(20)) term = term + b.random.between(1, 9);
    if (!accumulate(b, total, term)) absorb(b, term);
  });
}

}  // namespace

bool reduction_loop(Builder& b) {
  if (some_trip_limit(b) == 0) return false;
  const int most = std::min(b.trips_left(), b.random.one_of({4, 8, 16, 33, 70}));
  const NumericType type = some_type(b);
  const Buffer input = some_input(b, type, most + 8);
  const Expr count = some_trip_count(b, most);
  const bool sums = b.random.chance(65);
  Variable& total = sums ? declare_accumulator(b, type)
                         : declare(b, "best", {type, input.range}, element_of(b, input, number(0)));
  emit_loop(b, count, [&](const Expr& index) {
    Expr term = element_of(b, input, b.random.chance(50) ? index : index + some_index(b, 8));
    if (!sums) {
      const Expr better = binary(b.random.one_of({Op::Less, Op::Greater}), term, total.place);
      return assign(b, total.place, conditional(better, term, total.place));
    }
    if (b.random.chance(50)) term = arithmetic(b, Op::Multiply, term, partner_of(b, term, 0));
    if (!accumulate(b, total, term)) absorb(b, term);
    if (b.random.chance(25)) emit_statements(b, 1);
  });
  return true;
}

bool closed_form_sum(Builder& b) {
  if (some_trip_limit(b) == 0) return false;
  int levels = b.random.between(1, 3);
  // A triangle makes far fewer trips than its bounds multiply to.
  while (levels > 1 && b.trips_left() < (levels == 3 ? 48 : 24)) --levels;
  const int most = levels == 1 ? std::min(b.trips_left(), 31) : 7;
  const Expr bound = let(b, expression_within(b, kUInt, Range::up_to(most), 0));
  Variable& total = declare_accumulator(b, {b.random.chance(60) ? Scalar::UInt : some_integer(b)});
  emit_triangle(b, bound, levels, total);
  return true;
}

bool copy_loop(Builder& b) {
  if (some_trip_limit(b) == 0) return false;
  const NumericType type = some_type(b);
  const int length =
      std::min(b.trips_left(), b.random.between(3, std::clamp(32 / type.width, 3, 20)));
  const Buffer input = some_input(b, type, length + 8);
  const Type row = {type, input.range, {length}};
  Variable array = view_of(word(b.fresh("a")), row, Space::Private);
  const auto at = [&](const Expr& index) { return element(array.place, index, type, row.range); };
  const Expr start = temporary(b, some_index(b, 8));
  const Expr filler = b.random.chance(60) ? literal(type, 0) : some_literal(b, type, row.range);
  const LoopFill fill = [&](const Expr& index) { assign(b, at(index), filler); };
  const LoopFill copy = [&](const Expr& index) {
    assign(b, at(index), element_of(b, input, start + index));
  };
  const LoopFill shift = [&](const Expr& index) { assign(b, at(index), at(index + 1)); };
  b.emit(declaration(declarator(row, array.place.text)));
  const bool fills_first = b.random.chance(50);
  emit_loop(b, exact_trip_count(b, length), fills_first ? fill : copy);
  const LoopFill& rewrite = b.random.chance(50) ? fill : shift;
  emit_loop(b, some_trip_count(b, length - 1), fills_first ? copy : rewrite);
  array.unobserved = true;
  b.add(std::move(array));
  return true;
}

}  // namespace clhunt::generator
