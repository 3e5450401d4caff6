// Single loops in the shapes that people write.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Expr counter_for(Builder& b, NumericType type, const Range& range, bool uniform) {
  Expr counter = named(counter_name(b), type, {range.low, std::max(range.low, range.high)});
  counter.uniform = uniform;
  return counter;
}

LoopHead counting_down(Builder& b, const Expr& count) {
  const int trips = static_cast<int>(count.range.high);
  if (b.random.chance(50)) {
    const Expr index = counter_for(b, kInt, Range::up_to(trips - 1), count.uniform);
    return {index, cast(Scalar::Int, count) - 1, binary(Op::GreaterEqual, index, 0),
            compound(Op::Subtract, index, number(1)), trips};
  }
  const Expr index = counter_for(b, {some_integer(b)}, {1, trips}, count.uniform);
  const Op op = b.random.one_of({Op::Greater, Op::NotEqual});
  return {index, cast(index.type.scalar, count), binary(op, index, 0),
          compound(Op::Subtract, index, number(1)), trips};
}

LoopHead with_stride(Builder& b, const Expr& count) {
  const int stride = b.random.between(1, 3);
  const int first = b.random.below(3);
  const Expr end = count * stride;
  const Op op = b.random.one_of({Op::Less, Op::LessEqual});
  const Expr index = counter_for(b, count.type, {first, end.range.high}, count.uniform);
  return {index, number(first), binary(op, index, end), compound(Op::Add, index, number(stride)),
          static_cast<int>(count.range.high) + 1};
}

LoopHead doubling(Builder& b, int most) {
  const int trips = std::min(most, 6);
  const Expr end = uniform_trip_count(b, 1 << trips);
  const Expr index = counter_for(b, kUInt, {1, end.range.high - 1}, true);
  const Expr step = b.random.chance(50) ? compound(Op::ShiftLeft, index, number(1))
                                        : compound(Op::Multiply, index, number(2));
  return {index, number(1), binary(Op::Less, index, end), step, trips};
}

// The counter changes before the body or in the test, so `continue` cannot skip it.
void emit_while(Builder& b, Statement::Form form, const Expr& test, const Expr& counter, int trips,
                const Fill& opening) {
  const bool whole_group = prefers_whole_group(b) && counter.uniform;
  Block body = block_of(b, [&] {
    enter_loop(b, trips, whole_group);
    opening();
    b.add(constant_view(counter));
    emit_statements(b, 3);
  });
  b.emit(Statement{form, "", {test}, std::move(body)});
}

Expr declare_counter(Builder& b, const Expr& start, const Range& range, bool uniform) {
  Expr counter = named(b.fresh("c"), start.type, range);
  counter.uniform = uniform;
  b.emit(declaration(declarator({start.type}, counter.text), start));
  return counter;
}

// Runs once for each bit of a value, or for each bit that is set.
void emit_bit_loop(Builder& b, int most) {
  const int bits = std::min(most, 16);
  const Range range = Range::up_to((1 << bits) - 1);
  const Expr start = expression_within(b, kUInt, range, 0);
  const Expr rest = declare_counter(b, start, range, start.uniform);
  emit_while(b, Statement::Form::While, binary(Op::NotEqual, rest, 0), rest, bits,
             [&] { b.emit(assigned(rest, b.random.chance(50) ? rest >> 1 : rest & (rest - 1))); });
}

}  // namespace

bool for_statement(Builder& b) {
  const int most = some_trip_limit(b);
  if (most == 0) return false;
  const LoopFill body = [&](const Expr&) { emit_statements(b, 3); };
  LoopHead head;
  switch (b.random.below(9)) {
    case 0:
    case 1: head = counting_down(b, some_trip_count(b, most)); break;
    case 2: head = with_stride(b, some_trip_count(b, most - 1)); break;
    case 3: head = group_strided(b, most); break;
    case 4: head = doubling(b, most); break;
    default: emit_loop(b, some_trip_count(b, most), body); return true;
  }
  emit_for(b, head, prefers_whole_group(b), body);
  return true;
}

bool while_statement(Builder& b) {
  const int most = some_trip_limit(b);
  if (most == 0) return false;
  if (b.random.chance(25)) {
    emit_bit_loop(b, most);
    return true;
  }
  const Expr count = some_trip_count(b, most);
  const int trips = std::max(1, static_cast<int>(count.range.high));
  const Expr counter =
      declare_counter(b, literal(count.type, 0), Range::up_to(trips), count.uniform);
  const Expr step = compound(Op::Add, counter, number(1));
  const Expr more = binary(Op::Less, counter, count);
  using enum Statement::Form;
  switch (b.random.below(4)) {
    case 0: emit_while(b, While, more, counter, trips, [&] { b.emit(step); }); break;
    case 1:
      emit_while(b, While, word("true"), counter, trips, [&] {
        b.emit(if_then(binary(Op::GreaterEqual, counter, count), {jump("break")}));
        b.emit(step);
      });
      break;
    default: {
      const Expr next = node(Expr::Form::Prefix, "++", {counter}, counter.type, counter.range);
      emit_while(b, DoWhile, binary(Op::Less, next, count), counter, trips, [] {});
    }
  }
  return true;
}

}  // namespace clhunt::generator
