#include "testcase/numeric_type.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace clhunt {
namespace {

double decode_half(uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double magnitude =
      std::ldexp(exponent == 0 ? fraction : fraction + 1024, std::max(exponent, 1) - 25);
  if (exponent == 31) {
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity()
                              : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

uint64_t encode_half(double value) {
  const uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  const double magnitude = std::fabs(value);
  if (std::isnan(value)) return sign | 0x7e00;
  if (magnitude >= 65520) return sign | 0x7c00;
  const int exponent = std::max(std::ilogb(magnitude), -14);
  // The leading bit, and any carry from rounding, add into the exponent field.
  const auto significand =
      static_cast<uint64_t>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return sign | ((static_cast<uint64_t>(exponent + 14) << 10) + significand);
}

}  // namespace

double decode_float(Scalar scalar, uint64_t bits) {
  if (scalar == Scalar::Half) return decode_half(bits);
  if (scalar == Scalar::Float) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return std::bit_cast<double>(bits);
}

uint64_t encode_float(Scalar scalar, double value) {
  if (scalar == Scalar::Half) return encode_half(value);
  if (scalar == Scalar::Float) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return std::bit_cast<uint64_t>(value);
}

bool is_nan(Scalar scalar, uint64_t bits) {
  const uint64_t infinity = scalar == Scalar::Half    ? 0x7c00
                            : scalar == Scalar::Float ? 0x7f800000
                                                      : uint64_t{0x7ff} << 52;
  return is_floating(scalar) && (bits & (sign_bit(scalar) - 1)) > infinity;
}

std::string_view name_of(Scalar scalar) {
  constexpr std::array<std::string_view, kScalars.size()> names = {
      "char", "uchar", "short", "ushort", "int",   "uint",
      "long", "ulong", "half",  "float",  "double"};
  return names[static_cast<size_t>(scalar)];
}

std::string name_of(NumericType type) {
  std::string name(name_of(type.scalar));
  if (type.width > 1) name += std::to_string(type.width);
  return name;
}

std::optional<NumericType> parse_numeric_type(std::string_view name) {
  for (const Scalar scalar : kScalars) {
    if (!name.starts_with(name_of(scalar))) continue;
    for (const int width : kVectorWidths) {
      if (name == name_of(NumericType{scalar, width})) return NumericType{scalar, width};
    }
  }
  return std::nullopt;
}

}  // namespace clhunt
