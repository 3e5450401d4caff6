// Work that cannot be reordered: each trip or statement needs what the one before it has made.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// Long enough for a vectoriser to care. Zero if there is no room for a loop.
int some_run_length(Builder& b, NumericType type) {
  if (some_trip_limit(b) == 0) return 0;
  return std::min({b.trips_left(), b.random.one_of({4, 8, 17, 33}), 64 / type.width});
}

// Mostly in global memory, where other pointers may alias it.
Variable& some_row(Builder& b, NumericType lanes, int length) {
  const Type type = {lanes, some_range(b, lanes.scalar), {length}};
  if (b.can_add_parameter() && b.random.chance(75)) return declare_own_row(b, type);
  return declare(b, "a", type, some_initialiser(b, type, true));
}

Expr row_element(const Variable& row, const Expr& index) {
  return element(row.place, index, row.type.number, row.type.range);
}

Expr combined(Builder& b, const Expr& left, const Expr& right) {
  return arithmetic(b, b.random.one_of({Op::Add, Op::Add, Op::Subtract, Op::Multiply}), left,
                    right);
}

// The last values of a sequence stay in variables, which move up by one on each trip.
void emit_sliding_window(Builder& b, const Buffer& input, int most) {
  const Type type = {input.type, some_range(b, input.type.scalar)};
  std::vector<Expr> earlier(b.random.one_of<size_t>({1, 1, 2, 3}));
  for (Expr& each : earlier) {
    each = declare(b, "last", type, expression_within(b, type.number, type.range, 0)).place;
  }
  const Variable& row = some_row(b, input.type, most);
  const bool feeds_back = b.random.chance(35);
  emit_loop(b, some_trip_count(b, most), [&](const Expr& index) {
    Expr next = element_of(b, input, index);
    if (feeds_back) next = combined(b, earlier.back(), next);
    next = temporary(b, fit(b, std::move(next), type.range));
    assign(b, row_element(row, index), combined(b, next, b.random.pick(earlier)));
    for (size_t age = earlier.size() - 1; age > 0; --age) assign(b, earlier[age], earlier[age - 1]);
    assign(b, earlier.front(), next);
  });
}

// Each load gives the index of the next.
void emit_index_chase(Builder& b, const Buffer& input, int most) {
  const Buffer links = some_input(b, kUInt, 8);
  const Expr at = declare(b, "at", {kUInt, Range::up_to(7)}, some_index(b, 8)).place;
  emit_loop(b, some_trip_count(b, most), [&](const Expr&) {
    absorb(b, element_of(b, input, at));
    assign(b, at, element_of(b, links, at));
  });
}

void emit_pointer_walk(Builder& b, const Buffer& input, int most) {
  const Expr start = pointer_to(b, input);
  const Expr end = advanced(start, some_trip_count(b, most));
  const Expr pointer = word(b.fresh("p"));
  const Expr last = word(b.fresh("end"));
  b.emit(declaration(input.pointer + " " + last.text, end));
  Expr test = node(Expr::Form::Binary, "", {pointer, last});
  test.op = b.random.one_of({Op::NotEqual, Op::Less});
  Block body = block_of(b, [&] {
    enter_loop(b, most, false);
    Variable& current = b.add(pointee(pointer.text, {input.type, input.range}, input.space));
    current.writable = false;
    absorb(b, current.place);
    if (b.random.chance(50)) emit_statements(b, 2);
  });
  b.emit(for_loop(input.pointer + " " + pointer.text, start, test,
                  compound(Op::Add, pointer, number(1)), std::move(body)));
}

// One round of a hash, or of a polynomial.
Expr scrambled(Builder& b, const Expr& value, const Expr& other, int form) {
  const NumericType type = value.type;
  if (is_floating(type.scalar) || form == 0) {
    return arithmetic(b, Op::Multiply, value, some_literal(b, type));
  }
  if (form == 1) return combined(b, value, other);
  const int count = b.random.between(1, bit_width(type.scalar) - 1);
  if (form == 2) return value ^ (other >> count);
  return (value << count) | (value >> (bit_width(type.scalar) - count));
}

}  // namespace

bool carried_load_loop(Builder& b) {
  const NumericType type = some_type(b);
  const int most = some_run_length(b, type);
  if (most == 0) return false;
  const int distance = b.random.one_of({1, 1, 1, 2, 3, 4});
  const Buffer input = some_input(b, type, most);
  const Variable& row = some_row(b, type, most + distance);
  const bool stores_ahead = b.random.chance(80);
  emit_loop(b, some_trip_count(b, most), [&](const Expr& index) {
    const Expr loaded = row_element(row, stores_ahead ? index : index + distance);
    const Expr stored = row_element(row, stores_ahead ? index + distance : index);
    const Expr term = element_of(b, input, index);
    // After this, the load is redundant on one path only.
    if (b.random.chance(30)) {
      emit_if(b, some_condition(b),
              [&] { b.random.chance(50) ? assign(b, loaded, term) : absorb(b, loaded); });
    }
    if (b.random.chance(65)) return assign(b, stored, combined(b, loaded, term));
    assign(b, stored, combined(b, term, partner_of(b, term, 0)));
    absorb(b, loaded);
  });
  return true;
}

bool recurrence_loop(Builder& b) {
  const NumericType type = some_type(b);
  const int most = some_run_length(b, type);
  if (most == 0) return false;
  const Buffer input = some_input(b, type, std::max(most, 8));
  switch (b.random.below(5)) {
    case 0: emit_index_chase(b, input, most); break;
    case 1: emit_pointer_walk(b, input, most); break;
    default: emit_sliding_window(b, input, most);
  }
  return true;
}

bool dependent_chain(Builder& b) {
  if (!b.can_nest()) return false;
  const NumericType type = some_type(b);
  std::vector<Expr> state(b.random.between(2, 4));
  for (Expr& each : state) each = declare_number(b, type).place;
  const std::array forms = {b.random.below(4), b.random.below(4), b.random.below(4)};
  const size_t rounds = b.random.between(12, 48) / (type.width > 4 ? 4 : 1);
  for (size_t round = 0; round < rounds; ++round) {
    const auto at = [&](size_t ahead) { return state[(round + ahead) % state.size()]; };
    mix_into(b, at(1), scrambled(b, at(0), at(state.size() - 1), forms.at(round % forms.size())));
  }
  return true;
}

}  // namespace clhunt::generator
