#include "oracle/values/real.hpp"

#include <cmath>

namespace clhunt::oracle {
namespace {

// `error` is what the infinitely precise result has more than `nearest`.
Real round_to_odd(Real nearest, Real error) {
  if (error == 0 || !std::isfinite(nearest)) return nearest;
  const int last_place = std::ilogb(nearest) - (std::numeric_limits<Real>::digits - 1);
  const bool odd = std::fmod(std::scalbn(nearest, -last_place), 2) != 0;
  return odd ? nearest : std::nextafter(nearest, std::copysign(Real{kInfinity}, error));
}

}  // namespace

Real decode(Scalar type, uint64_t bits) {
  if (is_floating(type)) return decode_float(type, bits);
  if (is_unsigned(type)) return static_cast<Real>(bits);
  return static_cast<Real>(sign_extend(type, bits));
}

uint64_t encode(Scalar type, Real value) {
  if (is_floating(type)) return encode_float(type, static_cast<double>(value));
  if (value >= 0) return static_cast<uint64_t>(value);
  return static_cast<uint64_t>(static_cast<int64_t>(value)) & bit_mask(type);
}

Real ulp(Scalar type, Real value) {
  const FloatFormat format = format_of(type);
  if (std::fabs(value) < format.min_normal) return format.min_denormal;
  return std::scalbn(Real{1}, std::ilogb(value) - (format.digits - 1));
}

Real round_to_whole(Real value, Rounding rounding) {
  switch (rounding) {
    case Rounding::NearestEven: return std::rint(value);
    case Rounding::Up: return std::ceil(value);
    case Rounding::Down: return std::floor(value);
    default: return std::trunc(value);
  }
}

double round_to(Scalar type, Real value, Rounding rounding) {
  if (!std::isfinite(value)) return static_cast<double>(value);
  const Real spacing = ulp(type, value);
  const Real rounded = round_to_whole(value / spacing, rounding) * spacing;
  const double max = format_of(type).max;
  if (std::fabs(rounded) <= max) return static_cast<double>(rounded);
  const bool outwards =
      rounding == Rounding::NearestEven || rounding == (value > 0 ? Rounding::Up : Rounding::Down);
  const double magnitude = outwards ? kInfinity : max;
  return value > 0 ? magnitude : -magnitude;
}

Real precise_sum(Real a, Real b) {
  const Real sum = a + b;
  const Real b_part = sum - a;
  return round_to_odd(sum, (a - (sum - b_part)) + (b - b_part));
}

Real precise_product(Real a, Real b) {
  const Real product = a * b;
  const bool short_factors = static_cast<float>(a) == a && static_cast<float>(b) == b;
  return short_factors ? product : round_to_odd(product, std::fma(a, b, -product));
}

}  // namespace clhunt::oracle
