// Real numbers with more digits and range than any OpenCL type, and how they round to one.
#pragma once

#include <limits>

#include "oracle/values/convert.hpp"

namespace clhunt::oracle {

// Holds every half, float, double and 64-bit integer exactly.
using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64);

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

struct FloatFormat {
  int digits;
  int min_exponent;  // of a normal number
  double min_denormal;
  double min_normal;
  double max;
};

constexpr FloatFormat format_of(Scalar type) {
  if (type == Scalar::Half) return {11, -14, 0x1p-24, 0x1p-14, 0x1.ffcp15};
  if (type == Scalar::Float) return {24, -126, 0x1p-149, 0x1p-126, 0x1.fffffep127};
  return {53, -1022, 0x1p-1074, 0x1p-1022, 0x1.fffffffffffffp1023};
}

// For every type, integers too. Encoding needs a value that the type holds.
Real decode(Scalar type, uint64_t bits);
uint64_t encode(Scalar type, Real value);

// The spacing of `type` at a finite `value`; at a power of two, the wider of the two.
Real ulp(Scalar type, Real value);

// Not for Rounding::Default.
Real round_to_whole(Real value, Rounding rounding);
double round_to(Scalar type, Real value, Rounding rounding);

// Rounded to odd, so that rounding them again to any OpenCL type gives what rounding the infinitely
// precise result would.
Real precise_sum(Real a, Real b);
Real precise_product(Real a, Real b);

}  // namespace clhunt::oracle
