#include "oracle/values/operators.hpp"

#include <fmt/core.h>

#include "oracle/values/float_operators.hpp"
#include "oracle/values/integer_bounds.hpp"

namespace clhunt::oracle {
namespace {

[[noreturn]] void report_overflow(BinaryOp op, Scalar type, uint64_t a, uint64_t b) {
  const char symbol = op == BinaryOp::Add ? '+' : op == BinaryOp::Subtract ? '-' : '*';
  throw UndefinedOperation(fmt::format("signed overflow: {} {} {} does not fit in {}",
                                       sign_extend(type, a), symbol, sign_extend(type, b),
                                       name_of(type)));
}

Lane integer_division(BinaryOp op, Scalar type, uint64_t a, uint64_t b, int line) {
  if (b == 0) return Lane::unspecified(Cause::DivisionByZero, line);
  if (is_unsigned(type)) return Lane::exact(op == BinaryOp::Divide ? a / b : a % b);
  if (a == sign_bit(type) && b == bit_mask(type)) {
    return Lane::unspecified(Cause::DivisionOverflow, line);
  }
  const int64_t x = sign_extend(type, a);
  const int64_t y = sign_extend(type, b);
  const int64_t result = op == BinaryOp::Divide ? x / y : x % y;
  return Lane::exact(static_cast<uint64_t>(result) & bit_mask(type));
}

// Whether `bits` is the result, whatever the other operand is.
bool absorbs(BinaryOp op, Scalar type, uint64_t bits) {
  if (op == BinaryOp::Or) return bits == bit_mask(type);
  return bits == 0 && (op == BinaryOp::Multiply || op == BinaryOp::And);
}

}  // namespace

Lane detail::general_binary(BinaryOp op, Scalar type, const Lane& a, const Lane& b,
                            const Context& context) {
  if (is_floating(type)) return float_binary(op, type, a, b, context);
  if (!a.is_exact() || !b.is_exact()) {
    const Lane& inexact = worse(a, b);
    const Lane& other = a.is_exact() ? a : b;
    const bool settled =
        other.is_exact() && !inexact.is_indeterminate() && absorbs(op, type, other.bits);
    return settled ? Lane::exact(other.bits) : bounded_binary(op, type, a, b, context.line);
  }
  if (op == BinaryOp::Divide || op == BinaryOp::Remainder) {
    return integer_division(op, type, a.bits, b.bits, context.line);
  }
  report_overflow(op, type, a.bits, b.bits);  // binary() has dealt with all else
}

Lane detail::general_compare(Comparison op, Scalar type, const Lane& a, const Lane& b,
                             const Context& context) {
  if (is_floating(type)) return float_compare(op, type, a, b, context);
  if (a.is_opaque() || b.is_opaque()) return worse(a, b);
  const auto [a_low, a_high] = bounds_of(type, a);
  const auto [b_low, b_high] = bounds_of(type, b);
  const bool apart = a_high < b_low || b_high < a_low;
  const bool ordering = op != Comparison::Equal && op != Comparison::NotEqual;
  const bool decided = apart || (ordering && holds(op, a_low, b_high) == holds(op, a_high, b_low));
  return decided ? Lane::exact(holds(op, a_low, b_high)) : opaque(worse(a, b), context.line);
}

Lane unary(UnaryOp op, Scalar type, const Lane& a, const Context& context) {
  if (is_floating(type)) return float_negate(type, a, context);
  if (!a.is_exact()) return opaque(a, context.line);
  if (op == UnaryOp::Complement) return Lane::exact(~a.bits & bit_mask(type));
  if (is_signed_integer(type) && a.bits == sign_bit(type)) {
    throw UndefinedOperation(fmt::format("signed overflow: -({}) does not fit in {}",
                                         sign_extend(type, a.bits), name_of(type)));
  }
  return Lane::exact(-a.bits & bit_mask(type));
}

Lane choose_by_top_bit(Scalar type, const Lane& condition, const Lane& if_set, const Lane& if_clear,
                       const Context& context) {
  if (condition.is_exact()) return (condition.bits & sign_bit(type)) != 0 ? if_set : if_clear;
  if (condition.is_indeterminate()) return condition;
  // An indeterminate lane that may not be chosen is not surely the kernel's fault.
  if (if_set.is_indeterminate() != if_clear.is_indeterminate()) {
    return opaque(condition, context.line);
  }
  return either(type, if_set, if_clear, context.line);
}

}  // namespace clhunt::oracle
