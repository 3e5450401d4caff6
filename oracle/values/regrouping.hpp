// Arithmetic that may be regrouped: under -cl-unsafe-math-optimizations, and in the collectives.
// However sums and products are reordered, factored or multiplied out, n roundings err by at most n
// times epsilon times the expression's value with all of its terms made positive. A lane's Terms
// carry those two numbers, and each operation widens its range by what it adds to that bound.
#pragma once

#include <span>

#include "oracle/values/context.hpp"

namespace clhunt::oracle {

Lane regrouped_sum(Scalar type, const Lane& a, const Lane& b, const Context& context);
Lane regrouped_product(Scalar type, const Lane& a, const Lane& b, const Context& context);
Lane regrouped_quotient(Scalar type, const Lane& a, const Lane& b, const Context& context);

// A compiler may see through a negation, a conversion or fmax, and regroup across it.
Lane with_terms_of(const Lane& operand, Scalar type, Lane result);

}  // namespace clhunt::oracle
