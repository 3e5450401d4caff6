#include "generator/kernel/builtins/edge_values.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "generator/kernel/expressions.hpp"
#include "oracle/values/real.hpp"

namespace clhunt::generator {
namespace {

// Ends in a one and then zeros, so that it lies halfway between two values with fewer digits.
uint64_t as_tie(uint64_t bits, int dropped_digits) {
  const uint64_t half = uint64_t{1} << (dropped_digits - 1);
  return (bits & ~(2 * half - 1)) | half;
}

uint64_t integer_edge(Random& random, Scalar type) {
  const int width = bit_width(type);
  switch (random.below(8)) {
    case 0: return random.one_of<uint64_t>({0, 0, sign_bit(type)}) - random.below(2);
    case 1: return sign_bit(type) + random.between(-1, 1);
    case 2:
    case 3: {
      const uint64_t power = uint64_t{1} << random.below(width);
      const uint64_t near = power + random.between(-1, 1);
      return random.chance(35) ? -near : near;
    }
    case 4: return random.between(-9, 9);
    case 5: {
      const int length = random.between(2, width);
      const uint64_t bits = random.bits() >> (64 - length) | uint64_t{1} << (length - 1);
      const int kept = random.one_of({11, 24, 53});
      if (length <= kept) return bits;
      const uint64_t near = as_tie(bits, length - kept) + random.between(-1, 1);
      return random.chance(35) ? -near : near;
    }
    default: return random.bits();
  }
}

double with_random_digits(Random& random, int exponent) {
  return std::ldexp(1 + static_cast<double>(random.bits() >> 12) * 0x1p-52, exponent);
}

// A magnitude; not always one that the type holds.
double landmark(Random& random, Scalar type) {
  const oracle::FloatFormat format = oracle::format_of(type);
  const int max_exponent = 1 - format.min_exponent;
  switch (random.below(7)) {
    case 0: return random.one_of({format.min_denormal, format.min_normal, format.max, 1.0, 0.5});
    case 1:
    case 2: return random.between(1, 12) / 2.0;
    case 3: return random.between(1, 8) * std::numbers::pi / 4;
    case 4: {
      // Where integer types end, and where floating types run out of digits or range.
      const int power =
          random.one_of({7, 8, 10, 15, 16, 23, 24, 31, 32, 52, 63, 64, -14, -24, -25});
      return std::ldexp(1, power) - (power > 0 && random.chance(40) ? 0.5 : 0);
    }
    case 5: {
      // Where the exponentials overflow or underflow.
      const int exponent = random.one_of(
          {max_exponent + 1, -format.min_exponent, format.digits - format.min_exponent});
      return exponent * random.one_of({1.0, std::numbers::ln2, 0.30102999566398120});
    }
    default: return random.one_of({65504.0, 65520.0, 0x1.ffffffp127, 0x1p-126, 0x1p-150, 10.0});
  }
}

uint64_t floating_magnitude(Random& random, Scalar type) {
  const oracle::FloatFormat format = oracle::format_of(type);
  const uint64_t infinity = encode_float(type, oracle::kInfinity);
  uint64_t bits = 0;
  switch (random.below(10)) {
    case 0: return 0;
    case 1: return random.chance(60) ? infinity : random.bits() >> (65 - format.digits);
    case 2: return random.bits() % infinity;
    case 3:
    case 4: return ordinary_value(random, type) & ~sign_bit(type);
    case 5: {
      bits = encode_float(type, with_random_digits(random, random.between(-14, 15)));
      const int dropped = format.digits - random.one_of({11, 24});
      if (dropped > 0) bits = as_tie(bits, dropped);
      break;
    }
    default: bits = encode_float(type, landmark(random, type));
  }
  if (bits != 0 && random.chance(35)) bits += random.one_of({-1, 1});
  return std::min(bits, infinity);
}

// In decimal only where that is exact.
std::string finite_text(double value) {
  const bool is_short = std::fabs(value) < 0x1p17 && std::trunc(value * 16) == value * 16;
  if (!is_short) return fmt::format("{:a}", value);
  return fmt::format("{}{}", value, std::trunc(value) == value ? ".0" : "");
}

Expr lane_constant(Scalar type, uint64_t bits) {
  if (is_integer(type)) return literal({type}, value_of_bits(type, bits));
  const double value = decode_float(type, bits);
  if (!std::isfinite(value)) {
    const Expr pattern = lane_constant(unsigned_of(type), bits);
    return builtin("as_" + std::string(name_of(type)), {pattern}, {type});
  }
  const char* suffix = type == Scalar::Double ? "" : "f";
  Expr number = node(Expr::Form::Literal, finite_text(std::fabs(value)) + suffix, {}, {type});
  if (std::signbit(value)) number = node(Expr::Form::Prefix, "-", {number}, {type});
  return type == Scalar::Half ? node(Expr::Form::Cast, "half", {number}, {type}) : number;
}

}  // namespace

uint64_t ordinary_value(Random& random, Scalar type) {
  const double magnitude = with_random_digits(random, random.between(-4, 4));
  return encode_float(type, random.chance(40) ? -magnitude : magnitude);
}

uint64_t edge_value(Random& random, Scalar type) {
  if (is_integer(type)) return integer_edge(random, type) & bit_mask(type);
  if (random.chance(5)) return encode_float(type, oracle::kNan);
  const uint64_t magnitude = floating_magnitude(random, type);
  return random.chance(40) ? magnitude | sign_bit(type) : magnitude;
}

Expr constant_of(const oracle::Value& value) {
  const bool is_splat = std::ranges::count(value.lanes(), value[0]) == value.width();
  std::vector<Expr> lanes;
  for (const oracle::Lane& lane : value.lanes().first(is_splat ? 1 : value.width())) {
    lanes.push_back(lane_constant(value.scalar(), lane.bits));
  }
  if (value.width() == 1) return lanes[0];
  return node(Expr::Form::VectorLiteral, name_of(value.type()), std::move(lanes), value.type());
}

}  // namespace clhunt::generator
