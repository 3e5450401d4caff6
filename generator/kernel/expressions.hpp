// Expression nodes, each with its C type, range and uniformity worked out. Nothing here is random.
#pragma once

#include <string>
#include <vector>

#include "generator/kernel/tree.hpp"

namespace clhunt::generator {

// Uniform if all operands are, or if it can have only one value.
Expr node(Expr::Form form, std::string text, std::vector<Expr> operands, NumericType type = kInt,
          const Range& range = {0, 1});
Expr named(std::string name, NumericType type, const Range& range, bool uniform = false);
// A name that is no number: an array, a flag, a string.
Expr word(std::string text);
// value / 2^fraction_bits in every lane.
Expr literal(NumericType type, Wide value, int fraction_bits = 0);
inline Expr number(Wide value) { return literal(kInt, value); }
bool is_literal(const Expr& expr);
// For a range that the caller knows and the analysis cannot see.
Expr known_within(Expr expr, const Range& range);

Expr builtin(std::string name, NumericType type, const Range& range, std::vector<Expr> arguments);
// Whose result is nothing, or any value of its type.
Expr builtin(std::string name, std::vector<Expr> arguments, NumericType type = kInt);

// The type of a comparison of two such values: int, or signed lanes of the same size.
NumericType truth_type(NumericType type);
Range truth_range(NumericType type);

// Operands are two scalars, two vectors of one type, or a vector and a scalar of its lane type.
// Defined means: no signed overflow, no division by zero, and no rounding.
bool is_defined(Op op, const Expr& left, const Expr& right);
// Throws std::logic_error unless it is defined.
Expr binary(Op op, Expr left, Expr right);
// Leaves out an operation that does nothing, such as + 0.
Expr binary(Op op, Expr left, Wide right);

// clang-format off
template <typename T> Expr operator+(const Expr& a, const T& b) { return binary(Op::Add, a, b); }
template <typename T> Expr operator-(const Expr& a, const T& b) { return binary(Op::Subtract, a, b); }
template <typename T> Expr operator*(const Expr& a, const T& b) { return binary(Op::Multiply, a, b); }
template <typename T> Expr operator/(const Expr& a, const T& b) { return binary(Op::Divide, a, b); }
template <typename T> Expr operator%(const Expr& a, const T& b) { return binary(Op::Remainder, a, b); }
template <typename T> Expr operator&(const Expr& a, const T& b) { return binary(Op::And, a, b); }
template <typename T> Expr operator|(const Expr& a, const T& b) { return binary(Op::Or, a, b); }
template <typename T> Expr operator^(const Expr& a, const T& b) { return binary(Op::Xor, a, b); }
template <typename T> Expr operator<<(const Expr& a, const T& b) { return binary(Op::ShiftLeft, a, b); }
template <typename T> Expr operator>>(const Expr& a, const T& b) { return binary(Op::ShiftRight, a, b); }
// clang-format on

// The operand of a signed type is never the type's minimum.
Expr negated(Expr value);
Expr complemented(Expr value);
Expr logical_not(Expr value);
// Both arms have one type.
Expr conditional(Expr test, Expr if_true, Expr if_false);

// A cast, or convert_T for a vector. The target is unsigned or holds the value.
Expr cast(Scalar target, Expr value);
// as_T, to an integer type of the same size.
Expr reinterpreted(Scalar target, Expr value);
// Without a scalar cast that an assignment, or the promotion of an operand, would do anyway.
Expr without_cast(Expr value);
// Without a scalar integer cast that keeps the value.
Expr without_idle_cast(Expr value);

Expr splat(Expr scalar, int width);
Expr vector_literal(NumericType type, std::vector<Expr> parts);
// Spelled .xyzw where possible, else .sN.
Expr swizzle(Expr vector, const std::vector<int>& lanes);
// .lo, .hi, .even or .odd of a vector of even width.
Expr half_of(Expr vector, std::string which);
Expr member(Expr record, const Field& field);
Expr element(Expr array, Expr index, NumericType type, const Range& range);
Expr address_of(Expr place);
Expr dereferenced(Expr pointer);
// pointer + offset
Expr advanced(Expr pointer, Expr offset);
Expr braces(std::vector<Expr> items);

}  // namespace clhunt::generator
