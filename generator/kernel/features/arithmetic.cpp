// C's arithmetic, bitwise and shift operators.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {

std::optional<Expr> arithmetic_expression(Builder& b, NumericType type, int depth) {
  Expr left = expression(b, type, depth - 1);
  const bool may_be_minimum =
      is_signed_integer(type.scalar) && left.range.contains(full_range(type.scalar).low);
  if (!may_be_minimum && b.random.chance(6)) return convert(b, negated(std::move(left)), type);
  Expr right = partner_of(b, left, depth - 1);
  const Op op = b.random.one_of({Op::Add, Op::Add, Op::Subtract, Op::Multiply, Op::Multiply});
  return arithmetic(b, op, std::move(left), std::move(right));
}

std::optional<Expr> bitwise_expression(Builder& b, NumericType type, int depth) {
  if (!is_integer(type.scalar)) return std::nullopt;
  const Expr left = expression(b, type, depth - 1);
  if (b.random.chance(12)) return convert(b, complemented(left), type);
  const Expr right = partner_of(b, left, depth - 1);
  const Op op = b.random.one_of({Op::Xor, Op::Xor, Op::And, Op::Or});
  return convert(b, binary(op, left, right), type);
}

// Any count is defined: it is taken modulo the width.
std::optional<Expr> shift_expression(Builder& b, NumericType type, int depth) {
  if (!is_integer(type.scalar)) return std::nullopt;
  const Expr value = expression(b, type, depth - 1);
  const Expr count = b.random.chance(60) ? some_literal(b, type, {1, bit_width(type.scalar) - 1})
                                         : partner_of(b, value, 0);
  return convert(b, b.random.chance(50) ? value << count : value >> count, type);
}

std::optional<Expr> division_expression(Builder& b, NumericType type, int depth) {
  if (!is_integer(type.scalar)) return std::nullopt;
  const Expr dividend = expression(b, type, depth - 1);
  const Wide largest = b.random.chance(70) ? 64 : full_range(type.scalar).high;
  Expr divisor;
  if (b.random.chance(50)) {
    const bool negative = is_signed_integer(type.scalar) && b.random.chance(20);
    divisor = some_literal(b, type, negative ? Range{-largest, -2} : Range{2, largest});
  } else {
    divisor = expression_within(b, type, {1, largest}, 0);
  }
  return convert(b, b.random.chance(50) ? dividend / divisor : dividend % divisor, type);
}

}  // namespace clhunt::generator
