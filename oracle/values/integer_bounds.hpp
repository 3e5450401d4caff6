// What is known of an integer that has no single value. Its bounds show that an index stays inside
// its array, and decide comparisons.
#pragma once

#include "oracle/values/operators.hpp"

namespace clhunt::oracle {

using Wide = __int128;

struct Bounds {
  Wide low = 0;
  Wide high = 0;

  bool contains(const Bounds& other) const { return low <= other.low && other.high <= high; }
  bool operator==(const Bounds&) const = default;
};

Bounds bounds_of(Scalar type);
// Those of the type, if no more is known.
Bounds bounds_of(Scalar type, const Lane& lane);

// A lane within `bounds`, which is open if `origin` is. Opaque if the bounds say nothing.
Lane within(Scalar type, const Bounds& bounds, const Lane& origin, int line);

// For operands that are not both exact.
Lane bounded_binary(BinaryOp op, Scalar type, const Lane& a, const Lane& b, int line);

// What `a` may be, given that `a op b` holds.
Lane narrowed(Comparison op, Scalar type, const Lane& a, const Lane& b, int line);

}  // namespace clhunt::oracle
