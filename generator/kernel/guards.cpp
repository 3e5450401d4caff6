// fit, convert and arithmetic of values.hpp: where a value is made safe for its use.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Range within_type(Scalar scalar, const Range& range) {
  const Range whole = full_range(scalar);
  return {std::max(range.low, whole.low), std::min(range.high, whole.high), range.fraction_bits};
}

Expr fit_integer(Builder& b, Expr value, const Range& wanted) {
  const Scalar scalar = value.type.scalar;
  const Range whole = full_range(scalar);
  const Range range = within_type(scalar, wanted);
  if (range.is_single()) return literal(value.type, range.low);
  if (!range.contains(0) || range.high == 0) {
    Expr from_zero = fit(b, std::move(value), Range::up_to(range.high - range.low));
    return cast(scalar, from_zero + range.low);
  }
  const Wide mask = (Wide{1} << (bit_length(range.high + 1) - 1)) - 1;
  const bool keeps_sign = value.range.low >= 0 || range.low <= -range.high;
  const int remainder_odds = mask == range.high ? (value.range.low < 0 ? 25 : 0) : 60;
  if (keeps_sign && range.high < whole.high && b.random.chance(remainder_odds)) {
    return cast(scalar, value % (range.high + 1));
  }
  if (b.uses(Feature::IntegerBuiltins, 10)) {
    const NumericType type = value.type;
    return builtin("clamp", type, range,
                   {std::move(value), literal(type, range.low), literal(type, range.high)});
  }
  return cast(scalar, value & mask);
}

Expr fit_floating(Builder& b, Expr value, const Range& range) {
  const NumericType type = value.type;
  const bool too_fine = value.range.fraction_bits > range.fraction_bits;
  if (value.range.high <= range.high && b.uses(Feature::FloatBuiltins)) {
    const char* name = b.random.one_of({"floor", "ceil", "trunc", "rint"});
    return builtin(name, type, Range::around_zero(value.range.high), {value});
  }
  if (!too_fine && b.uses(Feature::FloatBuiltins, 25)) {
    return builtin("clamp", type, Range::around_zero(range.high, value.range.fraction_bits),
                   {value, literal(type, -range.high), literal(type, range.high)});
  }
  Expr whole = cast(Scalar::Int, std::move(value));
  return cast(type.scalar, fit(b, std::move(whole), Range::around_zero(range.high)));
}

Expr convert_lanes(Builder& b, Expr value, Scalar target) {
  const Scalar source = value.type.scalar;
  if (source == target) return value;
  if (is_floating(target)) {
    const Wide bound = target == Scalar::Half ? 31 : 1023;
    const int fraction_bits = std::min(value.range.fraction_bits, 2);
    return cast(target, fit(b, std::move(value), Range::around_zero(bound, fraction_bits)));
  }
  if (holds(target, {value.range.low, value.range.high})) return cast(target, std::move(value));
  if (is_floating(source)) return convert_lanes(b, cast(Scalar::Int, std::move(value)), target);
  // Out of range, only a conversion to an unsigned type is defined.
  return reinterpreted(target, cast(unsigned_of(target), std::move(value)));
}

Expr with_width(Builder& b, Expr value, int width) {
  const int available = value.type.width;
  if (available == width) return value;
  if (available == 1) return splat(std::move(value), width);
  if (available == 2 * width && width > 1 && b.random.chance(60)) {
    return half_of(std::move(value), b.random.one_of({"lo", "hi", "even", "odd"}));
  }
  std::vector<int> lanes(width);
  for (int& lane : lanes) lane = b.random.below(available);
  return swizzle(std::move(value), lanes);
}

// The widest range whose values can all be multiplied or added in pairs.
Range operand_range(Op op, Scalar scalar) {
  const int bits = bit_length(full_range(scalar).high) - (is_floating(scalar) ? 1 : 0);
  const int fraction_bits = is_floating(scalar) ? 1 : 0;
  const int kept = (op == Op::Multiply ? bits / 2 : bits - 1) - fraction_bits;
  return Range::around_zero((Wide{1} << kept) - 1, fraction_bits);
}

}  // namespace

Expr fit(Builder& b, Expr value, const Range& range) {
  if (range.contains(value.range)) return value;
  if (is_literal(value)) return some_literal(b, value.type, within_type(value.type.scalar, range));
  if (is_floating(value.type.scalar)) return fit_floating(b, std::move(value), range);
  return fit_integer(b, std::move(value), range);
}

Expr convert(Builder& b, Expr value, NumericType type) {
  // Converts as few lanes as possible.
  if (type.width < value.type.width) value = with_width(b, std::move(value), type.width);
  value = convert_lanes(b, std::move(value), type.scalar);
  return with_width(b, std::move(value), type.width);
}

void make_joinable(Builder& b, Expr& first, Expr& second) {
  const Scalar scalar = first.type.scalar;
  if (holds(scalar, join(first.range, second.range))) return;
  const Range safe = operand_range(Op::Multiply, scalar);
  first = fit(b, std::move(first), safe);
  second = fit(b, std::move(second), safe);
}

Expr arithmetic(Builder& b, Op op, Expr left, Expr right) {
  const NumericType type = left.type;
  const Scalar scalar = type.scalar;
  if (is_defined(op, left, right)) return convert(b, binary(op, left, right), type);
  if (is_integer(scalar) && (is_unsigned(scalar) || b.random.chance(60))) {
    // Wraps, in a type that is not promoted to int.
    const bool promotes = type.width == 1 && byte_size(scalar) < 4;
    const auto wrapping = [&](const Expr& operand) {
      if (promotes) return cast(Scalar::UInt, operand);
      if (is_literal(operand) && operand.range.is_single() && operand.range.low >= 0) {
        return literal({unsigned_of(scalar), type.width}, operand.range.low);
      }
      return type.width == 1 ? cast(unsigned_of(scalar), operand)
                             : reinterpreted(unsigned_of(scalar), operand);
    };
    return convert(b, binary(op, wrapping(left), wrapping(right)), type);
  }
  const Range safe = operand_range(op, scalar);
  left = fit(b, std::move(left), safe);
  if (!is_defined(op, left, right)) right = fit(b, std::move(right), safe);
  return convert(b, binary(op, left, right), type);
}

}  // namespace clhunt::generator
