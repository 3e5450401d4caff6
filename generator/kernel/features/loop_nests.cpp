// Loops that loop optimisers work on: perfect nests, neighbours that could be fused, and nests
// that run for long.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// Each trip needs the whole value of the trip before, often with its lanes turned.
void emit_carried_update(Builder& b, const Expr& carried) {
  const NumericType type = carried.type;
  const Expr term = b.random.chance(30) ? some_literal(b, type) : expression(b, type, 1);
  if (type.width == 1 || !b.uses(Feature::Swizzles, 70)) return mix_into(b, carried, term);
  std::vector<int> lanes(type.width);
  for (int lane = 0; lane < type.width; ++lane) lanes[lane] = (lane + 1) % type.width;
  if (b.random.chance(30)) b.random.shuffle(lanes);
  assign(b, carried, arithmetic(b, Op::Add, swizzle(carried, lanes), term));
}

void emit_nest(Builder& b, int levels, const Fill& innermost) {
  if (levels == 0 || b.trips_left() < 2 || b.control().loop_depth >= 4) return innermost();
  const int most = std::min(b.trips_left(), b.random.between(levels > 2 ? 2 : 3, 5));
  emit_loop(b, some_trip_count(b, most), [&](const Expr&) { emit_nest(b, levels - 1, innermost); });
}

}  // namespace

bool loop_nest(Builder& b) {
  if (some_trip_limit(b) == 0 || b.trips_left() < 6) return false;
  const Variable* variable = b.random.pick(variables_where(b, is_freely_writable));
  if (!variable->type.is_number() || b.random.chance(50)) {
    const NumericType type = some_type(b);
    const Range range = some_range(b, type.scalar);
    variable = b.random.chance(50) ? &declare_number(b, type)
                                   : &declare(b, "v", {type, range}, literal(type, 0));
  }
  const Expr carried = variable->place;
  emit_nest(b, b.random.one_of({2, 2, 2, 3, 3, 4}), [&] {
    emit_carried_update(b, carried);
    if (b.random.chance(35)) emit_statements(b, 1);
  });
  return true;
}

bool fusible_loops(Builder& b) {
  const NumericType type = some_type(b);
  const int most = std::min(some_trip_limit(b), std::max(2, 32 / type.width));
  if (most == 0) return false;
  const Expr count = let(b, some_trip_count(b, most));
  const Type row = {type, some_range(b, type.scalar), {most + 1}};
  const Expr array = declare(b, "a", row, braces({without_cast(literal(type, 0))})).place;
  const auto at = [&](const Expr& index) { return element(array, index, type, row.range); };
  emit_loop(b, count, [&](const Expr& index) { assign(b, at(index), expression(b, type)); });
  for (int loops = b.random.between(1, 2); loops > 0; --loops) {
    emit_loop(b, count, [&](const Expr& index) {
      const Expr neighbour = at(index + b.random.below(2));
      b.random.chance(50) ? absorb(b, neighbour) : mix_into(b, at(index + 1), at(index));
    });
  }
  return true;
}

// Some drivers cap the trips of a work-item's loops at 16 bits.
bool long_loop(Builder& b) {
  const bool is_affordable = b.plan.geometry.items() <= 2 && !b.control().repeats;
  if (!is_affordable || b.used.contains(Feature::LongLoops)) return false;
  const int inner = b.random.one_of({1, 7, 130, 270});
  const int outer = b.random.between(66000, 80000) / inner + 1;
  const Expr state =
      declare(b, "v", {kUInt, full_range(Scalar::UInt)}, cast(Scalar::UInt, global_id(b))).place;
  const LoopFill step = [&](const Expr& index) {
    const Expr term = b.random.chance(50) ? cast(Scalar::UInt, index) : expression(b, kUInt, 0);
    b.emit(assigned(state, (state * b.random.one_of({3, 33, 1664525}) + term) ^ (state >> 7)));
  };
  emit_loop(b, hidden(b, outer), [&](const Expr& index) {
    inner == 1 ? step(index) : emit_loop(b, hidden(b, inner), step);
  });
  return true;
}

}  // namespace clhunt::generator
