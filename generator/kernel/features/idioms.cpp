// Spelled-out forms that optimisers recognise and replace by one operation, which a later stage
// may never have met at that type or width.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// An operand that is cheap to repeat.
Expr simple_operand(Builder& b, NumericType type) { return expression(b, type, 0); }

Expr rotation(Builder& b, const Expr& x) {
  const int bits = bit_width(x.type.scalar);
  const Expr low = b.random.chance(80) ? x : simple_operand(b, x.type);  // else a funnel shift
  if (b.random.chance(65)) {
    const int count = b.random.between(1, bits - 1);
    return (x << count) | (low >> (bits - count));
  }
  const Expr count = simple_operand(b, x.type);
  return (x << (count & (bits - 1))) | (x >> (negated(count) & (bits - 1)));
}

Expr byte_swap(const Expr& x) {
  const int bytes = static_cast<int>(byte_size(x.type.scalar));
  const int top = 8 * (bytes - 1);
  Expr swapped = (x << top) | (x >> top);
  for (int low = 8; 2 * low < top; low += 8) {
    const Wide mask = Wide{0xff} << low;
    swapped = swapped | ((x & mask) << (top - 2 * low)) | ((x >> (top - 2 * low)) & mask);
  }
  return swapped;
}

Expr bit_trick(Builder& b, const Expr& x) {
  const Expr y = simple_operand(b, x.type);
  const int bits = bit_width(x.type.scalar);
  const Wide alternate = full_range(x.type.scalar).high / 3;
  switch (b.random.below(6)) {
    case 0: return x & (x - 1);
    case 1: return x & negated(x);
    case 2: return (x & y) + ((x ^ y) >> 1);
    case 3: return ((x >> 1) & alternate) | ((x & alternate) << 1);
    case 4: {
      const Expr mask = partner_of(b, y, 0);
      return (x & mask) | (y & complemented(mask));
    }
    default: {
      const int width = b.random.between(1, bits / 2);
      return (x >> b.random.between(1, bits - width)) & ((Wide{1} << width) - 1);
    }
  }
}

Expr saturating(Builder& b, const Expr& x, const Expr& y) {
  const NumericType type = x.type;
  if (b.random.chance(50)) {
    const Op op = b.random.one_of({Op::Greater, Op::GreaterEqual});
    return conditional(binary(op, x, y), cast(type.scalar, x - y), literal(type, 0));
  }
  const Expr total = cast(type.scalar, x + y);
  return conditional(binary(Op::Less, total, x), literal(type, full_range(type.scalar).high),
                     total);
}

// Computed in the type twice as wide, then narrowed.
std::optional<Expr> widened(Builder& b, const Expr& x, const Expr& y) {
  const Scalar scalar = x.type.scalar;
  const int bits = bit_width(scalar);
  if (bits == 64 || (bits == 32 && !b.plan.has(Feature::Int64))) return std::nullopt;
  const auto wide = static_cast<Scalar>(static_cast<int>(scalar) + 2);
  const Expr left = cast(wide, x);
  const Expr right = cast(wide, y);
  if (b.random.chance(50) && is_defined(Op::Multiply, left, right)) return (left * right) >> bits;
  const Expr total = left + right;
  if (b.random.chance(40)) return (total + b.random.below(2)) >> 1;
  const Range limits = full_range(scalar);
  const Expr high = literal(total.type, limits.high);
  const Expr low = literal(total.type, limits.low);
  const Expr floored =
      is_unsigned(scalar) ? total : conditional(binary(Op::Less, total, low), low, total);
  return known_within(conditional(binary(Op::Greater, total, high), high, floored), limits);
}

Expr absolute(Builder& b, Expr x) {
  x = fit(b, x, Range::around_zero(full_range(x.type.scalar).high, x.range.fraction_bits));
  const Expr zero = literal(x.type, 0);
  if (b.random.chance(25)) return binary(Op::Greater, x, zero) - binary(Op::Less, x, zero);
  return conditional(binary(Op::Less, x, zero), cast(x.type.scalar, negated(x)), x);
}

}  // namespace

std::optional<Expr> bit_idiom(Builder& b, NumericType type, int /*depth*/) {
  if (!is_integer(type.scalar)) return std::nullopt;
  const Expr x = simple_operand(b, {unsigned_of(type.scalar), type.width});
  const size_t bytes = byte_size(type.scalar);
  switch (b.random.below(5)) {
    case 0:
    case 1: return convert(b, rotation(b, x), type);
    case 2:
      if (bytes == 2 || bytes == 4 || (bytes == 8 && b.random.chance(30))) {
        return convert(b, byte_swap(x), type);
      }
      [[fallthrough]];
    default: return convert(b, bit_trick(b, x), type);
  }
}

std::optional<Expr> arithmetic_idiom(Builder& b, NumericType type, int /*depth*/) {
  const int form = b.random.below(5);
  const bool saturates = form < 2 && is_integer(type.scalar);
  Expr x = simple_operand(b, {saturates ? unsigned_of(type.scalar) : type.scalar, type.width});
  Expr y = partner_of(b, x, 0);
  if (saturates) return convert(b, saturating(b, x, y), type);
  if (form == 2 && is_integer(type.scalar)) {
    if (std::optional<Expr> result = widened(b, x, y)) return convert(b, *result, type);
  }
  if (form == 3 && !is_unsigned(type.scalar)) return convert(b, absolute(b, x), type);
  make_joinable(b, x, y);
  const Expr test = binary(b.random.one_of({Op::Less, Op::Greater, Op::LessEqual}), x, y);
  if (form == 3) return convert(b, conditional(test, y - x, x - y), type);
  return convert(b, conditional(test, x, y), type);
}

}  // namespace clhunt::generator
