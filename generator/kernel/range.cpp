#include "generator/kernel/range.hpp"

#include <algorithm>

namespace clhunt::generator {
namespace {

constexpr int kMostFractionBits = 6;  // far from the denormals, even of half

Wide saturating_product(Wide a, Wide b) {
  if (bit_length(a < 0 ? -a : a) + bit_length(b < 0 ? -b : b) <= 100) return a * b;
  return (a < 0) == (b < 0) ? Wide{1} << 100 : -(Wide{1} << 100);
}

Range hull_of(std::initializer_list<Wide> corners) {
  return {std::min(corners), std::max(corners)};
}

}  // namespace

Range full_range(Scalar scalar) {
  if (scalar == Scalar::Half) return Range::around_zero(1 << 11);
  if (scalar == Scalar::Float) return Range::around_zero(1 << 24);
  if (scalar == Scalar::Double) return Range::around_zero(1 << 30);
  if (is_unsigned(scalar)) return Range::up_to(bit_mask(scalar));
  const Wide sign = sign_bit(scalar);
  return {-sign, sign - 1};
}

bool holds(Scalar scalar, const Range& range) {
  if (is_integer(scalar)) return full_range(scalar).contains(range);
  return range.fraction_bits <= kMostFractionBits &&
         range.magnitude() << range.fraction_bits <= full_range(scalar).high;
}

Range join(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high),
          std::max(a.fraction_bits, b.fraction_bits)};
}

Range sum(const Range& a, const Range& b) {
  return {a.low + b.low, a.high + b.high, std::max(a.fraction_bits, b.fraction_bits)};
}

Range difference(const Range& a, const Range& b) {
  return sum(a, {-b.high, -b.low, b.fraction_bits});
}

Range product(const Range& a, const Range& b) {
  Range result = hull_of({saturating_product(a.low, b.low), saturating_product(a.low, b.high),
                          saturating_product(a.high, b.low), saturating_product(a.high, b.high)});
  result.fraction_bits = a.fraction_bits + b.fraction_bits;
  return result;
}

Range quotient(const Range& a, const Range& b) {
  return hull_of({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
}

Range remainder(const Range& a, const Range& b) {
  const Wide most = b.magnitude() - 1;
  return {std::clamp<Wide>(a.low, -most, 0), std::clamp<Wide>(a.high, 0, most)};
}

Range bitwise_hull(const Range& a, const Range& b) {
  const Range both = join(a, b);
  const Wide limit = Wide{1} << bit_length(std::max(both.high, -both.low - 1));
  return {both.low < 0 ? -limit : 0, limit - 1};
}

int bit_length(Wide value) {
  int length = 0;
  for (; value > 0; value >>= 1) ++length;
  return length;
}

Wide value_of_bits(Scalar scalar, uint64_t bits) {
  return is_unsigned(scalar) ? Wide{bits & bit_mask(scalar)} : Wide{sign_extend(scalar, bits)};
}

uint64_t bits_of_value(Scalar scalar, Wide value, int fraction_bits) {
  if (is_integer(scalar)) return static_cast<uint64_t>(value) & bit_mask(scalar);
  return encode_float(scalar, static_cast<double>(value) / (1 << fraction_bits));
}

}  // namespace clhunt::generator
