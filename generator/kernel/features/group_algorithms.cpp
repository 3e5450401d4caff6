// Reductions and scans over a group, written with local memory and barriers.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// A local array in which each item has stored a value. No barrier follows yet.
Buffer emit_partials(Builder& b) {
  const NumericType type = some_shareable_type(b);
  const Buffer buffer =
      add_local(b, type, b.plan.geometry.group_size(), some_range(b, type.scalar));
  if (b.control().repeats) emit_barrier(b, Space::Local);  // after the last round's reads
  Expr mine;
  if (b.trips_left() >= 3 && b.random.chance(50)) {
    mine = declare(b, "v", {type, buffer.range}, literal(type, 0)).place;
    emit_for(b, group_strided(b, 3), false, [&](const Expr& index) {
      mix_into(b, mine, b.random.chance(50) ? index : expression(b, type, 1));
    });
  } else {
    mine = expression(b, type);
  }
  assign(b, element_of(b, buffer, local_id(b)), mine);
  return buffer;
}

// for (i = 1; i < size; i *= 2), or the same strides from the largest down.
LoopHead strides(Builder& b, bool growing) {
  const int size = b.plan.geometry.group_size();
  const int rounds = bit_length(size - 1);
  const int largest = 1 << (rounds - 1);
  const Expr stride = named(counter_name(b), kUInt, {1, largest}, true);
  if (growing) {
    const Expr step = b.random.chance(50) ? compound(Op::Multiply, stride, number(2))
                                          : compound(Op::ShiftLeft, stride, number(1));
    return {stride, number(1), binary(Op::Less, stride, group_size(b)), step, rounds};
  }
  const Expr start = size == 2 * largest ? group_size(b) / 2 : number(largest);
  return {stride, start, binary(Op::Greater, stride, 0),
          compound(Op::ShiftRight, stride, number(1)), rounds};
}

// For an index that a test has just checked.
Expr checked_element(Builder& b, const Buffer& buffer, const Expr& index) {
  return element_of(b, buffer, known_within(index, Range::up_to(buffer.count - 1)));
}

void emit_reduction_round(Builder& b, const Buffer& buffer, const Expr& stride, bool growing) {
  const Expr id = local_id(b);
  const bool spread = growing && b.random.chance(30);
  const Expr own = spread ? temporary(b, stride * 2 * id) : id;
  const Expr peer = b.random.chance(40) ? temporary(b, own + stride) : own + stride;
  Expr active = binary(Op::Less, peer, group_size(b));
  if (!spread) {
    const Expr leads =
        growing ? binary(Op::Equal, id % (stride * 2), 0) : binary(Op::Less, id, stride);
    const bool all_have_peers = (buffer.count & (buffer.count - 1)) == 0 && b.random.chance(50);
    active = all_have_peers        ? leads
             : b.random.chance(50) ? binary(Op::LogicalAnd, leads, active)
                                   : binary(Op::LogicalAnd, active, leads);
  }
  emit_if(b, active, [&] {
    const Expr place = checked_element(b, buffer, own);
    mix_into(b, place, checked_element(b, buffer, peer));
  });
}

bool has_peers(Builder& b) {
  return can_share(b) && b.can_nest() && b.plan.geometry.group_size() > 1;
}

}  // namespace

bool tree_reduction(Builder& b) {
  if (!has_peers(b)) return false;
  const Buffer buffer = emit_partials(b);
  const bool growing = b.random.chance(50);
  const bool barrier_first = b.random.chance(30);
  if (!barrier_first) emit_barrier(b, Space::Local);
  emit_for(b, strides(b, growing), true, [&](const Expr& stride) {
    if (barrier_first) emit_barrier(b, Space::Local);
    emit_reduction_round(b, buffer, stride, growing);
    if (!barrier_first) emit_barrier(b, Space::Local);
  });
  const Expr total = element_of(b, buffer, number(0));
  if (!barrier_first && b.random.chance(40)) {
    absorb(b, total);
    return true;
  }
  // The first item wrote the total itself, so it needs no further barrier.
  emit_if(b, binary(Op::Equal, local_id(b), 0), [&] {
    if (!b.can_add_parameter() || b.random.chance(40)) return absorb(b, total);
    const Buffer totals = add_output(b, buffer.type, b.plan.geometry.groups(), buffer.range);
    assign(b, element_of(b, totals, group_id(b)), total);
  });
  return true;
}

bool scan(Builder& b) {
  if (!has_peers(b)) return false;
  const Buffer buffer = emit_partials(b);
  const Expr id = local_id(b);
  const Expr own = element_of(b, buffer, id);
  emit_barrier(b, Space::Local);
  emit_for(b, strides(b, true), true, [&](const Expr& stride) {
    const Expr reaches = binary(Op::GreaterEqual, id, stride);
    const Expr earlier = checked_element(b, buffer, id - stride);
    const Expr term = temporary(b, conditional(reaches, earlier, literal(buffer.type, 0)));
    emit_barrier(b, Space::Local);
    const Fill add = [&] { mix_into(b, own, term); };
    b.random.chance(50) ? emit_if(b, reaches, add) : add();
    emit_barrier(b, Space::Local);
  });
  absorb(b, own);
  return true;
}

}  // namespace clhunt::generator
