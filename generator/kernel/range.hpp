// The values that an expression can have in any lane of any work-item. Ranges are what lets
// arithmetic go unguarded: an operation is written plainly when its range shows it to be defined.
#pragma once

#include "testcase/numeric_type.hpp"

namespace clhunt::generator {

using Wide = __int128;  // holds every long and every ulong

// A floating value is a multiple of 2^-fraction_bits, and its range is symmetric around zero, so
// that no cancellation is credited and regrouping cannot make anything round.
struct Range {
  Wide low = 0;
  Wide high = 0;
  int fraction_bits = 0;

  static Range exactly(Wide value) { return {value, value}; }
  static Range up_to(Wide high) { return {0, high}; }
  static Range around_zero(Wide bound, int fraction_bits = 0) {
    return {-bound, bound, fraction_bits};
  }

  Wide magnitude() const { return -low > high ? -low : high; }
  bool is_single() const { return low == high; }
  bool contains(Wide value) const { return low <= value && value <= high; }
  bool contains(const Range& other) const {
    return low <= other.low && other.high <= high && other.fraction_bits <= fraction_bits;
  }
  bool operator==(const Range&) const = default;
};

// For a floating type, the integers that the generator computes with: all are exact and fit an int.
Range full_range(Scalar scalar);
// Whether the type represents every value of the range exactly.
bool holds(Scalar scalar, const Range& range);

Range join(const Range& a, const Range& b);
Range sum(const Range& a, const Range& b);
Range difference(const Range& a, const Range& b);
// Saturates far beyond 64 bits.
Range product(const Range& a, const Range& b);
// Of truncating division, by a range without zero.
Range quotient(const Range& a, const Range& b);
Range remainder(const Range& a, const Range& b);
// Holds a | b, a ^ b and a & b.
Range bitwise_hull(const Range& a, const Range& b);

// The number of bits in a non-negative value.
int bit_length(Wide value);
// The value of an integer lane, and back.
Wide value_of_bits(Scalar scalar, uint64_t bits);
uint64_t bits_of_value(Scalar scalar, Wide value, int fraction_bits = 0);

}  // namespace clhunt::generator
