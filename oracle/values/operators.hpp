// OpenCL C's operators on one lane. Operands already have `type`: promotions, the usual
// conversions and broadcasts are the caller's.
#pragma once

#include "oracle/values/context.hpp"

namespace clhunt::oracle {

enum class UnaryOp : uint8_t { Negate, Complement };
enum class BinaryOp : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,  // the count may have any integer type
  ShiftRight
};
enum class Comparison : uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

// For integers: what holds where `comparison` does not, and what holds with the operands swapped.
constexpr Comparison opposite(Comparison comparison) {
  using enum Comparison;
  constexpr std::array kOpposites = {NotEqual, Equal, GreaterEqual, Greater, LessEqual, Less};
  return kOpposites.at(static_cast<size_t>(comparison));
}
constexpr Comparison mirrored(Comparison comparison) {
  using enum Comparison;
  constexpr std::array kMirrors = {Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual};
  return kMirrors.at(static_cast<size_t>(comparison));
}

namespace detail {
Lane general_binary(BinaryOp op, Scalar type, const Lane& a, const Lane& b, const Context& context);
Lane general_compare(Comparison op, Scalar type, const Lane& a, const Lane& b,
                     const Context& context);

template <typename Number>
constexpr bool holds(Comparison op, Number a, Number b) {
  switch (op) {
    case Comparison::Equal: return a == b;
    case Comparison::NotEqual: return a != b;
    case Comparison::Less: return a < b;
    case Comparison::LessEqual: return a <= b;
    case Comparison::Greater: return a > b;
    default: return a >= b;
  }
}

// Add, Subtract or Multiply. False on signed overflow.
inline bool ring_operation(BinaryOp op, Scalar type, uint64_t a, uint64_t b, uint64_t& bits) {
  const int64_t x = sign_extend(type, a);
  const int64_t y = sign_extend(type, b);
  int64_t result = 0;
  const bool overflow = op == BinaryOp::Add        ? __builtin_add_overflow(x, y, &result)
                        : op == BinaryOp::Subtract ? __builtin_sub_overflow(x, y, &result)
                                                   : __builtin_mul_overflow(x, y, &result);
  bits = static_cast<uint64_t>(result) & bit_mask(type);
  return is_unsigned(type) || (!overflow && sign_extend(type, bits) == result);
}

constexpr uint64_t shift(BinaryOp op, Scalar type, uint64_t bits, uint64_t count) {
  count &= bit_width(type) - 1;
  if (op == BinaryOp::ShiftLeft) return (bits << count) & bit_mask(type);
  if (is_unsigned(type)) return bits >> count;
  return static_cast<uint64_t>(sign_extend(type, bits) >> count) & bit_mask(type);
}
}  // namespace detail

// Signed overflow throws UndefinedOperation. x / 0 and MIN / -1 give an Unspecified lane.
Lane unary(UnaryOp op, Scalar type, const Lane& a, const Context& context);

inline Lane binary(BinaryOp op, Scalar type, const Lane& a, const Lane& b, const Context& context) {
  if (is_integer(type) && a.is_exact() && b.is_exact()) {
    uint64_t bits = 0;
    switch (op) {
      case BinaryOp::Add:
      case BinaryOp::Subtract:
      case BinaryOp::Multiply:
        if (detail::ring_operation(op, type, a.bits, b.bits, bits)) return Lane::exact(bits);
        break;
      case BinaryOp::And: return Lane::exact(a.bits & b.bits);
      case BinaryOp::Or: return Lane::exact(a.bits | b.bits);
      case BinaryOp::Xor: return Lane::exact(a.bits ^ b.bits);
      case BinaryOp::ShiftLeft:
      case BinaryOp::ShiftRight: return Lane::exact(detail::shift(op, type, a.bits, b.bits));
      default: break;
    }
  }
  return detail::general_binary(op, type, a, b, context);
}

// An exact 1 or 0, or an opaque lane where the operands do not decide it.
inline Lane compare(Comparison op, Scalar type, const Lane& a, const Lane& b,
                    const Context& context) {
  if (is_integer(type) && a.is_exact() && b.is_exact()) {
    return Lane::exact(detail::holds(op, order_key(type, a.bits), order_key(type, b.bits)));
  }
  return detail::general_compare(op, type, a, b, context);
}

// a != 0: what a scalar condition, ! && || and a cast to bool test.
inline Lane truth(Scalar type, const Lane& a, const Context& context) {
  return compare(Comparison::NotEqual, type, a, Lane{}, context);
}

// Turns the 1 of compare() or truth() into a vector lane's -1.
constexpr Lane as_mask(Scalar type, const Lane& truth) {
  return truth.is_exact() && truth.bits != 0 ? Lane::exact(bit_mask(type)) : truth;
}

// One lane of a vector ?: or select(), which tests the top bit of an integer as wide as `type`.
Lane choose_by_top_bit(Scalar type, const Lane& condition, const Lane& if_set, const Lane& if_clear,
                       const Context& context);

// a * b + c on a floating type where contraction is allowed: rounded once or twice. For the forms
// with a minus, negate an operand first; for a * b + c * d, take either() of both groupings.
Lane multiply_add(Scalar type, const Lane& a, const Lane& b, const Lane& c, const Context& context);

// a * b on a floating type, rounded both down and up. A sum of such lanes holds the fused result
// too, which covers compilers that contract across statements.
Lane fusible_product(Scalar type, const Lane& a, const Lane& b, const Context& context);

}  // namespace clhunt::oracle
