#include "oracle/values/regrouping.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "oracle/values/float_set.hpp"

namespace clhunt::oracle {
namespace {

constexpr int kGrainOfZero = 4096;
constexpr int kDivisionRoundings = 4;  // 3 ULPs for a reciprocal, and a product
// Three such factors can be multiplied in any order within a float's range. The specification
// bounds a relaxed division for a little more than this.
constexpr Real kLargestFactor = 0x1p42;

struct Grouping {
  Real low = 0;
  Real high = 0;
  Real magnitude = 0;
  int roundings = 0;
  int grain = 0;

  bool is_single() const { return low == high; }
  Real least_magnitude() const { return std::max({Real{0}, low, -high}); }
  // A single value has not yet been charged for the roundings that it could do without.
  Real unpaid() const { return is_single() ? roundings * magnitude : 0; }
};

int lowest_bit_of(double value) {
  if (value == 0) return kGrainOfZero;
  int exponent = 0;
  const auto digits = static_cast<uint64_t>(std::fabs(std::frexp(value, &exponent)) * 0x1p53);
  return exponent - 53 + std::countr_zero(digits);
}

// Twice the unit round-off, which also covers rounding towards zero and second-order errors.
Real epsilon_of(Scalar type) {
  return Real{2} / static_cast<Real>(uint64_t{1} << format_of(type).digits);
}

std::optional<Grouping> grouping_of(Scalar type, const Lane& lane, const FloatRules& rules) {
  const std::optional<FloatSet> held = float_set(type, lane);
  if (!held || !held->is_finite()) return std::nullopt;
  const FloatSet set = with_loose_zeros(type, *held, rules);
  Grouping grouping = {set.low, set.high,
                       std::max({-set.low, set.high, double{lane.terms.magnitude}}),
                       lane.terms.roundings};
  if (grouping.is_single()) {
    grouping.grain = lane.terms.roundings != 0 ? lane.terms.grain : lowest_bit_of(set.low);
  }
  return grouping;
}

// For operands of which one is no finite number.
Lane unbounded(Scalar type, const Lane& a, const Lane& b, const Context& context) {
  if (worse(a, b).is_opaque()) return worse(a, b);
  for (const Lane& lane : {a, b}) {
    const std::optional<FloatSet> set = float_set(type, lane);
    if (set && !set->is_finite() && context.rules.finite_only) {
      return result_lane(type, *set, context);
    }
  }
  return Lane::unknown(Cause::UnsafeMath, context.line);
}

// Multiples of one power of two never round while their magnitudes sum to a small multiple of it.
bool never_rounds(Scalar type, const Grouping& result) {
  const FloatFormat format = format_of(type);
  return result.magnitude == 0 ||
         (result.grain >= format.min_exponent &&
          result.magnitude <= std::ldexp(1.0, result.grain + format.digits));
}

// `units` is the error, in epsilons, that this operation adds unless it is exact.
Lane grouped_lane(Scalar type, const Grouping& result, bool from_singles, Real units,
                  const Context& context) {
  const FloatFormat format = format_of(type);
  const Real largest = std::min(format.max, format_of(Scalar::Float).max) / 2;
  const bool is_exact = from_singles && never_rounds(type, result);
  if (result.magnitude > largest || (!is_exact && result.roundings * epsilon_of(type) > 0.25) ||
      result.roundings > UINT16_MAX) {
    return Lane::unknown(Cause::UnsafeMath, context.line);
  }
  FloatSet set = FloatSet::of(static_cast<double>(result.low));
  if (!is_exact) {
    const Real error = units * epsilon_of(type) + format.min_normal;
    set = enclosing(type, result.low - error, result.high + error);
  }
  Lane lane = result_lane(type, set.has_zero() ? set.add(FloatSet::zeros()) : set, context);
  const auto magnitude = static_cast<float>(result.magnitude);
  lane.terms = {magnitude < result.magnitude ? std::nextafter(magnitude, HUGE_VALF) : magnitude,
                static_cast<uint16_t>(result.roundings),
                static_cast<int16_t>(std::clamp(result.grain, -kGrainOfZero, kGrainOfZero))};
  return lane;
}

Lane grouped_product(Scalar type, const Grouping& a, const Grouping& b, const Context& context) {
  if (std::max(a.magnitude, b.magnitude) > kLargestFactor) {
    return Lane::unknown(Cause::UnsafeMath, context.line);
  }
  const auto [low, high] =
      std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  Grouping result = {low, high, a.magnitude * b.magnitude, a.roundings + b.roundings + 1,
                     a.grain + b.grain};
  // Grouped with another small factor, it may be flushed.
  const bool may_vanish =
      result.magnitude != 0 && std::min(a.magnitude, b.magnitude) < 1 / kLargestFactor;
  if (may_vanish) {
    result.low = std::min<Real>(low, 0);
    result.high = std::max<Real>(high, 0);
  }
  // The product of the ranges scales each error by the other's value, not by its magnitude.
  const auto share = [](const Grouping& own, const Grouping& other) {
    return own.is_single()
               ? own.unpaid() * other.magnitude
               : own.roundings * own.magnitude * (other.magnitude - other.least_magnitude());
  };
  const bool is_zero = result.magnitude == 0;
  return grouped_lane(type, result, is_zero || (a.is_single() && b.is_single() && !may_vanish),
                      result.magnitude + share(a, b) + share(b, a), context);
}

}  // namespace

Lane regrouped_sum(Scalar type, const Lane& a, const Lane& b, const Context& context) {
  const std::optional<Grouping> x = grouping_of(type, a, context.rules);
  const std::optional<Grouping> y = grouping_of(type, b, context.rules);
  if (!x || !y) return unbounded(type, a, b, context);
  const Grouping sum = {x->low + y->low, x->high + y->high, x->magnitude + y->magnitude,
                        x->roundings + y->roundings + 1, std::min(x->grain, y->grain)};
  const Real units = (y->roundings + 1) * x->magnitude + (x->roundings + 1) * y->magnitude +
                     x->unpaid() + y->unpaid();
  return open_like(
      a, open_like(b, grouped_lane(type, sum, x->is_single() && y->is_single(), units, context)));
}

Lane regrouped_product(Scalar type, const Lane& a, const Lane& b, const Context& context) {
  const std::optional<Grouping> x = grouping_of(type, a, context.rules);
  const std::optional<Grouping> y = grouping_of(type, b, context.rules);
  return x && y ? open_like(a, open_like(b, grouped_product(type, *x, *y, context)))
                : unbounded(type, a, b, context);
}

Lane regrouped_quotient(Scalar type, const Lane& a, const Lane& b, const Context& context) {
  const std::optional<Grouping> x = grouping_of(type, a, context.rules);
  const std::optional<Grouping> y = grouping_of(type, b, context.rules);
  if (!x || !y) return unbounded(type, a, b, context);
  if (y->least_magnitude() < 1 / kLargestFactor || y->magnitude > kLargestFactor) {
    return Lane::unknown(Cause::UnsafeMath, context.line);
  }
  const Real slack = (kDivisionRoundings * epsilon_of(type) + context.rules.native_ulps * 0x1p-23 +
                      y->unpaid() * epsilon_of(type) / y->least_magnitude()) /
                         y->least_magnitude() +
                     format_of(type).min_normal;
  const Grouping reciprocal = {1 / y->high - slack, 1 / y->low + slack,
                               1 / y->least_magnitude() + slack, kDivisionRoundings};
  return open_like(a, open_like(b, grouped_product(type, *x, reciprocal, context)));
}

Lane with_terms_of(const Lane& operand, Scalar type, Lane result) {
  const std::optional<FloatSet> set =
      operand.terms.roundings != 0 && is_floating(type) ? float_set(type, result) : std::nullopt;
  if (!set || !set->is_finite()) return result;
  const int grain = result.terms.roundings != 0 ? result.terms.grain : lowest_bit_of(set->low);
  result.terms = {std::max(result.terms.magnitude, operand.terms.magnitude),
                  std::max(result.terms.roundings, operand.terms.roundings),
                  static_cast<int16_t>(std::min<int>(grain, operand.terms.grain))};
  return result;
}

}  // namespace clhunt::oracle
