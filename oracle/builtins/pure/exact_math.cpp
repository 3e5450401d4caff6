// The "Math Functions" that are exact or correctly rounded.
#include <cmath>

#include "oracle/builtins/pure/definition.hpp"

namespace clhunt::oracle {
namespace {

FloatSet positive_difference(const RealCall& c) {
  if (c.x <= c.y) return FloatSet::of(0);
  return correctly_rounded(c.type, precise_sum(c.x, -c.y), c.rules);
}

FloatSet fraction_above_floor(const RealCall& c) {
  if (std::isnan(c.x) || c.x == 0) return FloatSet::of(c.x);
  if (std::isinf(c.x)) return FloatSet::of(std::copysign(0.0, c.x));
  const Real below_one = 1 - ulp(c.type, 0.5);
  const Real fraction = precise_sum(c.x, -std::floor(c.x));
  return correctly_rounded(c.type, std::min(fraction, below_one), c.rules);
}

FloatSet fraction_beyond_trunc(const RealCall& c) {
  return FloatSet::of(std::copysign(std::isinf(c.x) ? 0.0 : c.x - std::trunc(c.x), c.x));
}

FloatSet mantissa_of(const RealCall& c) {
  int exponent = 0;
  return FloatSet::of(std::frexp(c.x, &exponent));
}

FloatSet mantissa_exponent(const RealCall& c) {
  return FloatSet::of(std::isfinite(c.x) && c.x != 0 ? std::ilogb(c.x) + 1 : 0);
}

// FP_ILOGB0 is INT_MIN or -INT_MAX, and FP_ILOGBNAN is INT_MIN or INT_MAX.
FloatSet integer_exponent(const RealCall& c) {
  constexpr double int_max = std::numeric_limits<int32_t>::max();
  if (std::isnan(c.x)) return FloatSet::anything();
  if (c.x == 0) return FloatSet::between(-int_max - 1, -int_max);
  return FloatSet::of(std::isinf(c.x) ? int_max : std::ilogb(c.x));
}

FloatSet scaled_by_power_of_two(const RealCall& c) {
  const auto exponent = static_cast<int>(std::clamp(c.y, -4000.0, 4000.0));  // a Real's range
  return correctly_rounded(c.type, std::scalbn(Real{c.x}, exponent), c.rules);
}

FloatSet next_towards(const RealCall& c) {
  if (std::isnan(c.x) || std::isnan(c.y)) return FloatSet::of(kNan);
  // Only C99 says that the sign of a zero y is kept, in a part that OpenCL does not adopt.
  if (c.x == c.y) return FloatSet::between(c.x, c.y);
  if (c.x == 0) {
    const FloatFormat format = format_of(c.type);
    const double furthest = c.rules.may_flush(c.type) ? format.min_normal : format.min_denormal;
    return FloatSet::between(std::copysign(format.min_denormal, c.y), std::copysign(furthest, c.y));
  }
  const uint64_t key = order_key(c.type, encode_float(c.type, c.x));
  return FloatSet::of(decode_float(c.type, from_order_key(c.type, c.x < c.y ? key + 1 : key - 1)));
}

FloatSet nearest_remainder(const RealCall& c) {
  const double rest = std::remainder(c.x, c.y);
  return FloatSet::of(rest == 0 ? std::copysign(0.0, c.x) : rest);
}

// A device may keep more than the seven bits that it must.
FloatSet low_quotient_bits(const RealCall& c) {
  const double rest = std::remainder(c.x, c.y);
  if (std::isnan(rest)) return FloatSet::of(0);
  const Real whole = std::rint((Real{c.x} - rest) / c.y);
  return std::fabs(whole) < 128 ? FloatSet::of(static_cast<double>(whole)) : FloatSet::anything();
}

FloatSet greater_magnitude(const RealCall& c) {
  if (std::fabs(c.x) > std::fabs(c.y)) return FloatSet::of(c.x);
  return std::fabs(c.y) > std::fabs(c.x) ? FloatSet::of(c.y) : greatest_of(c.x, c.y);
}

FloatSet lesser_magnitude(const RealCall& c) {
  if (std::fabs(c.x) < std::fabs(c.y)) return FloatSet::of(c.x);
  return std::fabs(c.y) < std::fabs(c.x) ? FloatSet::of(c.y) : least_of(c.x, c.y);
}

FloatSet loose_multiply_add(const RealCall& c) {
  if (c.ulps == kUnbounded) return FloatSet::anything();
  return fused_or_not(c.type, c.x, c.y, c.z, c.rules);
}

Value quiet_nan(const VectorCall& c) {
  return Value(c.result, result_lane(c.result.scalar, FloatSet::of(kNan), c.context));
}

}  // namespace

// Devices differ on which of +0 and -0 they pick.
FloatSet least_of(double x, double y) {
  return x == y ? FloatSet::between(x, y) : FloatSet::of(std::isnan(x) || y < x ? y : x);
}

FloatSet greatest_of(double x, double y) {
  return x == y ? FloatSet::between(x, y) : FloatSet::of(std::isnan(x) || y > x ? y : x);
}

std::vector<Definition> exact_math_definitions() {
  using enum Slot;
  using C = const RealCall&;
  constexpr Slope monotonic = Slope::Monotonic;
  const std::vector<Scalar> all = floating_types();
  const OverloadSet one = {all, {{Gen, {Gen}}}};
  const OverloadSet two = {all, {{Gen, {Gen, Gen}}}};
  const OverloadSet three = {all, {{Gen, {Gen, Gen, Gen}}}};
  const OverloadSet limited = {all, {{Gen, {Gen, Gen}}, {Gen, {Gen, Element}}}};
  const OverloadSet scaled = {all, {{Gen, {Gen, Ints}}, {Gen, {Gen, OneInt}}}};
  const OverloadSet split = {all, {{Gen, {Gen}, Gen}}};
  const RealMeaning floor = [](C c) { return FloatSet::of(std::floor(c.x)); };
  const RealMeaning trunc = [](C c) { return FloatSet::of(std::trunc(c.x)); };
  return {
      {"ceil", one, [](C c) { return FloatSet::of(std::ceil(c.x)); }, {}, monotonic},
      {"floor", one, floor, {}, monotonic},
      {"rint", one, [](C c) { return FloatSet::of(std::rint(c.x)); }, {}, monotonic},
      {"round", one, [](C c) { return FloatSet::of(std::round(c.x)); }, {}, monotonic},
      {"trunc", one, trunc, {}, monotonic},
      {"fabs", one, [](C c) { return FloatSet::of(std::fabs(c.x)); }, {}, monotonic},
      {"copysign", two, [](C c) { return FloatSet::of(std::copysign(c.x, c.y)); }, {}, monotonic},
      {"fdim", two, positive_difference, {}, monotonic},
      {.name = "fma",
       .overload_set = three,
       .meaning = [](C c) { return fused(c.type, c.x, c.y, c.z, c.rules); },
       .slope = monotonic,
       .regrouped_meaning = regrouped_multiply_add},
      {.name = "mad",
       .overload_set = three,
       .meaning = loose_multiply_add,
       .accuracy = {kUnbounded, 0, kUnbounded},
       .slope = monotonic,
       .regrouped_meaning = regrouped_multiply_add},
      {"fmax", limited, [](C c) { return greatest_of(c.x, c.y); }, {}, Slope::Limiting},
      {"fmin", limited, [](C c) { return least_of(c.x, c.y); }, {}, Slope::Limiting},
      {"maxmag", two, greater_magnitude},
      {"minmag", two, lesser_magnitude},
      {"fmod", two, [](C c) { return FloatSet::of(std::fmod(c.x, c.y)); }},
      {"remainder", two, nearest_remainder},
      {.name = "remquo",
       .overload_set = {all, {{Gen, {Gen, Gen}, Ints}}},
       .meaning = nearest_remainder,
       .second_meaning = low_quotient_bits},
      {.name = "fract",
       .overload_set = split,
       .meaning = fraction_above_floor,
       .second_meaning = floor},
      {.name = "modf",
       .overload_set = split,
       .meaning = fraction_beyond_trunc,
       .second_meaning = trunc},
      {.name = "frexp",
       .overload_set = {all, {{Gen, {Gen}, Ints}}},
       .meaning = mantissa_of,
       .second_meaning = mantissa_exponent},
      {"ilogb", {all, {{Ints, {Gen}}}}, integer_exponent, {}, monotonic},
      {"logb", one, [](C c) { return FloatSet::of(std::logb(c.x)); }, {}, monotonic},
      {"ldexp", scaled, scaled_by_power_of_two, {}, monotonic},
      {"nextafter", two, next_towards},
      {"nan", {{Scalar::UShort, Scalar::UInt, Scalar::ULong}, {{Floating, {Gen}}}}, quiet_nan},
  };
}

}  // namespace clhunt::oracle
