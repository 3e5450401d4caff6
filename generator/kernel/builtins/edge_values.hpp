// The values at which built-ins go wrong: limits, ties, special cases and their neighbours.
#pragma once

#include "generator/kernel/tree.hpp"
#include "generator/random.hpp"
#include "oracle/values/value.hpp"
#include "testcase/numeric_type.hpp"

namespace clhunt::generator {

// A bit pattern. The only NaN is the positive quiet one without a payload.
uint64_t edge_value(Random& random, Scalar type);
// A floating value of moderate size, with all its digits in use.
uint64_t ordinary_value(Random& random, Scalar type);

// A constant expression with exactly these bits.
Expr constant_of(const oracle::Value& value);

}  // namespace clhunt::generator
