// The working form of a floating lane: the set of values it may have, and the sets that each of
// the specification's accuracy rules allows.
#pragma once

#include <optional>

#include "oracle/values/real.hpp"

namespace clhunt::oracle {

// All numbers from `low` to `high`, where -0 sorts below +0, and perhaps NaN. Starts empty.
struct FloatSet {
  double low = kInfinity;
  double high = -kInfinity;
  bool nan = false;

  static FloatSet of(double value) { return FloatSet{}.add(value); }
  static FloatSet between(double low, double high) { return of(low).add(high); }
  static FloatSet zeros() { return {-0.0, 0.0, false}; }
  // For a result that the specification leaves open. It becomes an Unknown lane.
  static FloatSet anything() { return {-kInfinity, kInfinity, true}; }

  FloatSet& add(double value);
  FloatSet& add(const FloatSet& other);

  bool has_numbers() const { return low <= high; }
  bool has(double value) const;
  bool has_zero() const { return low <= 0 && 0 <= high; }
  bool has_denormals(Scalar type) const;
  bool is_finite() const { return !nan && -kInfinity < low && high < kInfinity; }
  bool is_anything() const { return nan && low == -kInfinity && high == kInfinity; }
};

// Nothing if the lane is opaque, or a range of another type.
std::optional<FloatSet> float_set(Scalar type, const Lane& lane);

// Adds the zeros that `rules` let an operand or a result turn into.
FloatSet with_loose_zeros(Scalar type, FloatSet set, const FloatRules& rules);

// The lane for an operation's result, after `context`'s rules. `type` may be an integer of at
// most 32 bits.
Lane result_lane(Scalar type, const FloatSet& set, const Context& context);

// One rounding in a given mode.
FloatSet rounded(Scalar type, Real value, Rounding rounding, const FloatRules& rules);
// The result of a "correctly rounded" operation.
FloatSet correctly_rounded(Scalar type, Real value, const FloatRules& rules);
// Everything within `ulps` of some finite value from `low` to `high`.
FloatSet within_ulps(Scalar type, Real low, Real high, double ulps, const FloatRules& rules);
// From `low` to `high`, rounded outwards.
FloatSet enclosing(Scalar type, Real low, Real high);

// a * b + c, rounded once; and that or rounded twice.
FloatSet fused(Scalar type, double a, double b, double c, const FloatRules& rules);
FloatSet fused_or_not(Scalar type, double a, double b, double c, const FloatRules& rules);

// a / b: correctly rounded if `ulps` is zero.
FloatSet quotient(Scalar type, double a, double b, double ulps, const FloatRules& rules);

}  // namespace clhunt::oracle
