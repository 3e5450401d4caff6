// Source text for values, types and names, and the brackets that an expression needs.
#pragma once

#include <string>

#include "reducer/source/parsed_case.hpp"

namespace clhunt::reducer {

// C's levels, from the loosest.
enum class Precedence : uint8_t {
  Comma,
  Assignment,
  Conditional,
  LogicalOr,
  LogicalAnd,
  Or,
  Xor,
  And,
  Equality,
  Relation,
  Shift,
  Sum,
  Product,
  Prefix,  // also casts and vector literals
  Postfix,
};

Precedence precedence_of(const Tree& tree, ExprId id);
// The loosest expression that can stand in the place of `id` without brackets.
Precedence precedence_needed(const ParsedCase& parsed, ExprId id);
// Whether the place of `id` converts any scalar to the type that it wants.
bool takes_any_number(const ParsedCase& parsed, ExprId id);
// The text of `id`, in brackets if it binds more loosely than `needed`.
std::string text_at(const ParsedCase& parsed, ExprId id, Precedence needed);

// A number with a suffix where one gives it its type. A char or short is spelled as an int.
std::string spell_lane(Scalar scalar, uint64_t bits);
// An expression of exactly this type. One lane stands for all.
std::string spell_value(NumericType type, const Lanes& lanes);
// The shortest text that gives this value in the place of `id`.
std::string spell_value_at(const ParsedCase& parsed, ExprId id, const Lanes& lanes);
// The first value that the oracle saw for a number, or else 1.
Lanes likely_value(const ParsedCase& parsed, ExprId id);
// The bits of a small whole number.
uint64_t bits_of(Scalar scalar, int value);

// "x", "zw", "s5", without the dot.
std::string spell_swizzle(const std::vector<uint8_t>& lanes, int base_width);

// "int4 name", "global float* name", "int name[4]".
std::string spell_declaration(const Tree& tree, TypeId type, std::string_view name);

// `stem`, or `stem` and a number, whichever the source does not use yet.
std::string unused_name(const ParsedCase& parsed, std::string_view stem);

}  // namespace clhunt::reducer
