// OpenCL C's scalar and vector number types. A lane's value travels as its bit pattern,
// zero-extended to 64 bits.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clhunt {

enum class Scalar : uint8_t {
  Char,
  UChar,
  Short,
  UShort,
  Int,
  UInt,
  Long,
  ULong,
  Half,
  Float,
  Double
};

inline constexpr std::array kScalars = {Scalar::Char, Scalar::UChar, Scalar::Short, Scalar::UShort,
                                        Scalar::Int,  Scalar::UInt,  Scalar::Long,  Scalar::ULong,
                                        Scalar::Half, Scalar::Float, Scalar::Double};
inline constexpr std::array kVectorWidths = {1, 2, 3, 4, 8, 16};

constexpr size_t byte_size(Scalar scalar) {
  constexpr std::array<uint8_t, kScalars.size()> sizes = {1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
  return sizes[static_cast<size_t>(scalar)];
}
constexpr int bit_width(Scalar scalar) { return static_cast<int>(8 * byte_size(scalar)); }
constexpr bool is_floating(Scalar scalar) { return scalar >= Scalar::Half; }
constexpr bool is_integer(Scalar scalar) { return !is_floating(scalar); }
constexpr bool is_signed_integer(Scalar scalar) {
  return is_integer(scalar) && static_cast<int>(scalar) % 2 == 0;
}
constexpr bool is_unsigned(Scalar scalar) {
  return is_integer(scalar) && !is_signed_integer(scalar);
}

// The integer types as wide as `scalar`.
constexpr Scalar signed_of(Scalar scalar) {
  switch (byte_size(scalar)) {
    case 1: return Scalar::Char;
    case 2: return Scalar::Short;
    case 4: return Scalar::Int;
    default: return Scalar::Long;
  }
}
constexpr Scalar unsigned_of(Scalar scalar) {
  return static_cast<Scalar>(static_cast<int>(signed_of(scalar)) + 1);
}

constexpr uint64_t bit_mask(Scalar scalar) { return ~uint64_t{0} >> (64 - bit_width(scalar)); }
constexpr uint64_t sign_bit(Scalar scalar) { return uint64_t{1} << (bit_width(scalar) - 1); }
constexpr int64_t sign_extend(Scalar scalar, uint64_t bits) {
  const int unused = 64 - bit_width(scalar);
  return static_cast<int64_t>(bits << unused) >> unused;
}

// Maps a bit pattern to a number that sorts as the value does, with -0 just below +0.
constexpr uint64_t order_key(Scalar scalar, uint64_t bits) {
  if (is_unsigned(scalar)) return bits;
  if (is_floating(scalar) && (bits & sign_bit(scalar)) != 0) return ~bits & bit_mask(scalar);
  return bits ^ sign_bit(scalar);
}
constexpr uint64_t from_order_key(Scalar scalar, uint64_t key) {
  if (is_unsigned(scalar)) return key;
  if (is_floating(scalar) && (key & sign_bit(scalar)) == 0) return ~key & bit_mask(scalar);
  return key ^ sign_bit(scalar);
}

// For floating types. Decoding is exact; encoding rounds to nearest, ties to even.
double decode_float(Scalar scalar, uint64_t bits);
uint64_t encode_float(Scalar scalar, double value);
bool is_nan(Scalar scalar, uint64_t bits);

struct NumericType {
  Scalar scalar = Scalar::Int;
  int width = 1;

  // A 3-vector takes the room of four lanes.
  constexpr size_t stored_lanes() const { return width == 3 ? 4 : static_cast<size_t>(width); }
  constexpr size_t byte_size() const { return stored_lanes() * clhunt::byte_size(scalar); }
  bool operator==(const NumericType&) const = default;
};

std::string_view name_of(Scalar scalar);
// The type in which an operand takes part in arithmetic by itself.
inline NumericType promoted(NumericType type) {
  return type.width == 1 && type.scalar < Scalar::Int ? NumericType{Scalar::Int, 1} : type;
}

std::string name_of(NumericType type);
std::optional<NumericType> parse_numeric_type(std::string_view name);

}  // namespace clhunt
