// Random expressions, and the ways to make any value safe for a given use.
#pragma once

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

// One of the kernel's few types, or of their lane types.
NumericType some_type(Builder& b);
Scalar some_scalar(Builder& b);
Scalar some_integer(Builder& b);
// The range for a new variable: wide enough to be interesting, and often narrow enough for
// unguarded arithmetic.
Range some_range(Builder& b, Scalar scalar);
// Favours the edges of the range and powers of two.
Wide some_value(Builder& b, const Range& range);
// A literal within the range; a vector's lanes may differ.
Expr some_literal(Builder& b, NumericType type, const Range& range);
Expr some_literal(Builder& b, NumericType type);

// Of exactly this type, free of side effects.
Expr expression(Builder& b, NumericType type, int depth);
Expr expression(Builder& b, NumericType type);
Expr expression_within(Builder& b, NumericType type, const Range& range, int depth = 1);
// The second operand of an operator: often a literal, and never the same as the first.
Expr partner_of(Builder& b, const Expr& first, int depth);
Expr uniform_expression(Builder& b, NumericType type, int depth);
// An int or uint from 0 to count - 1.
Expr some_index(Builder& b, int count);

// The value itself if it is within the range; else masked, reduced or clamped into it.
Expr fit(Builder& b, Expr value, const Range& range);
// Any value as any type, by defined and exact steps.
Expr convert(Builder& b, Expr value, NumericType type);
// Narrows two values until their type holds every value of either exactly.
void make_joinable(Builder& b, Expr& first, Expr& second);
// +, - or * on two values of one type, with that type. Guarded only if their ranges demand it.
Expr arithmetic(Builder& b, Op op, Expr left, Expr right);

}  // namespace clhunt::generator
