#include "oracle/values/float_set.hpp"

#include <cmath>

namespace clhunt::oracle {
namespace {

bool sorts_below(double a, double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

bool flushes(Scalar type, Real value, const FloatRules& rules) {
  return rules.may_flush(type) && value != 0 && std::fabs(value) < format_of(type).min_normal;
}

// For a double that the host has rounded: it may have been denormal before.
FloatSet host_rounded(double value, const FloatRules& rules) {
  FloatSet set = FloatSet::of(value);
  if (rules.double_may_flush && std::fabs(value) <= format_of(Scalar::Double).min_normal) {
    set.add(FloatSet::zeros());
  }
  return set;
}

// The largest value of `type` within an error bound. Infinity counts as the number after the
// largest finite one.
double last_within(Scalar type, Real bound, const FloatRules& rules) {
  const double max = format_of(type).max;
  if (bound >= max + ulp(type, max)) return kInfinity;
  const bool overflow_may_truncate = type == Scalar::Half && rules.half_may_truncate;
  return overflow_may_truncate && bound < -max ? -max : round_to(type, bound, Rounding::Down);
}

// Relaxed math calls this twice for each operation, so a float takes the host's own rounding.
double at_most(Scalar type, Real bound) {
  if (type != Scalar::Float || std::fabs(bound) > format_of(type).max) {
    return round_to(type, bound, Rounding::Down);
  }
  const auto nearest = static_cast<float>(bound);
  return nearest > bound ? std::nextafter(nearest, -HUGE_VALF) : nearest;
}

}  // namespace

FloatSet& FloatSet::add(double value) {
  nan = nan || std::isnan(value);
  if (sorts_below(value, low)) low = value;
  if (sorts_below(high, value)) high = value;
  return *this;
}

FloatSet& FloatSet::add(const FloatSet& other) {
  nan = nan || other.nan;
  return other.has_numbers() ? add(other.low).add(other.high) : *this;
}

bool FloatSet::has(double value) const {
  if (std::isnan(value)) return nan;
  return !sorts_below(value, low) && !sorts_below(high, value);
}

bool FloatSet::has_denormals(Scalar type) const {
  const double min_normal = format_of(type).min_normal;
  return low < min_normal && high > -min_normal && (low != 0 || high != 0);
}

std::optional<FloatSet> float_set(Scalar type, const Lane& lane) {
  if (lane.is_exact()) return FloatSet::of(static_cast<double>(decode(type, lane.bits)));
  if (lane.is_opaque() || lane.measure != type) return std::nullopt;
  if (lane.kind == Lane::Kind::Nan) return FloatSet::of(kNan);
  return FloatSet{static_cast<double>(decode(type, lane.bits)),
                  static_cast<double>(decode(type, lane.high)),
                  lane.kind == Lane::Kind::RangeOrNan};
}

FloatSet with_loose_zeros(Scalar type, FloatSet set, const FloatRules& rules) {
  const bool loose = (rules.may_flush(type) && set.has_denormals(type)) ||
                     (rules.no_signed_zeros && set.has_zero());
  return loose ? set.add(FloatSet::zeros()) : set;
}

Lane result_lane(Scalar type, const FloatSet& set, const Context& context) {
  if (set.is_anything()) return Lane::unknown(Cause::ImplementationDefined, context.line);
  if (is_integer(type)) return Lane::range(type, encode(type, set.low), encode(type, set.high));
  if (context.rules.finite_only && !set.is_finite()) {
    if (context.rules.lacks_infinity) {
      return Lane::unknown(Cause::ImplementationDefined, context.line);
    }
    const bool surely = set.low == kInfinity || set.high == -kInfinity;
    return surely ? Lane::unspecified(Cause::NotFinite, context.line)
                  : Lane::unknown(Cause::InexactOperand, context.line);
  }
  if (!set.has_numbers()) return Lane::nan(type);
  const FloatSet loose = with_loose_zeros(type, set, context.rules);
  return Lane::range(type, encode_float(type, loose.low), encode_float(type, loose.high), set.nan);
}

FloatSet rounded(Scalar type, Real value, Rounding rounding, const FloatRules& rules) {
  FloatSet set = FloatSet::of(round_to(type, value, rounding));
  return flushes(type, value, rules) ? set.add(FloatSet::zeros()) : set;
}

FloatSet correctly_rounded(Scalar type, Real value, const FloatRules& rules) {
  if (type != Scalar::Half) return rounded(type, value, Rounding::NearestEven, rules);
  // Half may be a storage format only, with whole expressions worked out in float. Both neighbours
  // together enclose such an unrounded intermediate.
  return rounded(type, value, Rounding::Down, rules).add(round_to(type, value, Rounding::Up));
}

FloatSet within_ulps(Scalar type, Real low, Real high, double ulps, const FloatRules& rules) {
  // A value just past the next power of two has twice the tolerance, and may reach further back.
  const Real factor = ulp(type, low) == ulp(type, high) ? ulps : 2 * ulps;
  const Real least = low - factor * ulp(type, low);
  const Real most = high + factor * ulp(type, high);
  FloatSet set =
      FloatSet::between(-last_within(type, -least, rules), last_within(type, most, rules));
  set.add(round_to(type, low, Rounding::NearestEven));
  set.add(round_to(type, high, Rounding::NearestEven));
  return set.has_zero() || flushes(type, least, rules) || flushes(type, most, rules)
             ? set.add(FloatSet::zeros())
             : set;
}

FloatSet enclosing(Scalar type, Real low, Real high) {
  FloatSet set = FloatSet::between(at_most(type, low), -at_most(type, -high));
  return set.has_zero() ? set.add(FloatSet::zeros()) : set;
}

FloatSet fused(Scalar type, double a, double b, double c, const FloatRules& rules) {
  if (type == Scalar::Double) return host_rounded(std::fma(a, b, c), rules);
  return correctly_rounded(type, precise_sum(Real{a} * b, c), rules);
}

FloatSet fused_or_not(Scalar type, double a, double b, double c, const FloatRules& rules) {
  FloatSet set = fused(type, a, b, c, rules);
  const FloatSet product = correctly_rounded(type, precise_product(a, b), rules);
  if (product.nan) return set.add(kNan);
  for (const double term : {product.low, product.high}) {
    set.add(correctly_rounded(type, precise_sum(term, c), rules));
  }
  return set;
}

FloatSet quotient(Scalar type, double a, double b, double ulps, const FloatRules& rules) {
  const Real exact = Real{a} / b;
  if (!std::isfinite(exact) || exact == 0) return FloatSet::of(a / b);
  if (ulps != 0) return within_ulps(type, exact, exact, ulps, rules);
  // Rounding a quotient twice is harmless with twice the digits, which a Real has only for float.
  return type == Scalar::Double ? host_rounded(a / b, rules)
                                : correctly_rounded(type, exact, rules);
}

}  // namespace clhunt::oracle
