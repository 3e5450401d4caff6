#include "oracle/values/allowed.hpp"

#include "oracle/values/float_set.hpp"

namespace clhunt::oracle {
namespace {

// A range that is reread as an integer stays a range while its top bit does not change.
Allowed reread_range(Scalar type, const Lane& lane) {
  const bool one_sign = ((lane.bits ^ lane.high) & sign_bit(type)) == 0;
  if (lane.kind != Lane::Kind::Range || is_floating(type) || !one_sign) return {};
  return {Allowed::Kind::Range, std::min(lane.bits, lane.high), std::max(lane.bits, lane.high)};
}

}  // namespace

Allowed allowed(Scalar type, const Lane& lane, const FloatRules& rules) {
  if (lane.is_open()) return {};
  if (!lane.is_exact() && lane.measure != type) return reread_range(type, lane);
  if (is_integer(type)) {
    return {Allowed::Kind::Range, lane.bits, lane.is_exact() ? lane.bits : lane.high};
  }
  FloatSet set = *float_set(type, lane);
  if (rules.finite_only && !set.is_finite()) return {};
  if (!set.has_numbers()) return {Allowed::Kind::Nan, 0, 0};
  if (rules.no_signed_zeros && set.has_zero()) set.add(FloatSet::zeros());
  return {set.nan ? Allowed::Kind::RangeOrNan : Allowed::Kind::Range, encode_float(type, set.low),
          encode_float(type, set.high)};
}

}  // namespace clhunt::oracle
