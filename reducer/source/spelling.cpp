#include "reducer/source/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

Precedence binary_precedence(Operator op) {
  using enum Operator;
  switch (op) {
    case Multiply:
    case Divide:
    case Remainder: return Precedence::Product;
    case Add:
    case Subtract: return Precedence::Sum;
    case ShiftLeft:
    case ShiftRight: return Precedence::Shift;
    case Equal:
    case NotEqual: return Precedence::Equality;
    case And: return Precedence::And;
    case Xor: return Precedence::Xor;
    case Or: return Precedence::Or;
    case LogicalAnd: return Precedence::LogicalAnd;
    case LogicalOr: return Precedence::LogicalOr;
    case Comma: return Precedence::Comma;
    default: return Precedence::Relation;
  }
}

std::string spell_float(Scalar scalar, double value) {
  if (std::isnan(value)) return "NAN";
  if (std::isinf(value)) return value < 0 ? "-INFINITY" : "INFINITY";
  std::string text = scalar == Scalar::Double ? fmt::format("{}", value)
                                              : fmt::format("{}", static_cast<float>(value));
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return scalar == Scalar::Double ? text : text + "f";
}

std::string spell_magnitude(uint64_t value) {
  return value < 100'000 ? std::to_string(value) : fmt::format("{:#x}", value);
}

bool is_uniform(const Lanes& lanes) {
  return std::ranges::count(lanes, lanes.front()) == std::ssize(lanes);
}

}  // namespace

Precedence precedence_of(const Tree& tree, ExprId id) {
  const Expr& expr = tree[without_implicit(tree, id)];
  switch (expr.kind) {
    case ExprKind::Binary: return binary_precedence(expr.op);
    case ExprKind::Assign: return Precedence::Assignment;
    case ExprKind::Conditional: return Precedence::Conditional;
    case ExprKind::Unary:
      return expr.op >= Operator::PostIncrement ? Precedence::Postfix : Precedence::Prefix;
    case ExprKind::Cast:
      return expr.cast == CastKind::Reinterpret ? Precedence::Postfix : Precedence::Prefix;
    case ExprKind::VectorLiteral:
    case ExprKind::Layout: return Precedence::Prefix;
    case ExprKind::Unsupported: return Precedence::Comma;
    default: return Precedence::Postfix;
  }
}

Precedence precedence_needed(const ParsedCase& parsed, ExprId id) {
  const ExprId above = parsed.written_parent(id);
  if (above == ExprId::None) return Precedence::Assignment;
  const Expr& parent = parsed[above];
  const bool is_first = without_implicit(parsed.tree(), parent.operands.front()) == id;
  const Precedence own = precedence_of(parsed.tree(), above);
  switch (parent.kind) {
    case ExprKind::Binary:
      return is_first ? own : static_cast<Precedence>(static_cast<int>(own) + 1);
    case ExprKind::Assign: return is_first ? Precedence::Prefix : Precedence::Assignment;
    case ExprKind::Conditional: return is_first ? Precedence::LogicalOr : own;
    case ExprKind::Index: return is_first ? own : Precedence::Assignment;
    case ExprKind::Cast: return own == Precedence::Postfix ? Precedence::Assignment : own;
    case ExprKind::Unary:
    case ExprKind::Member:
    case ExprKind::Swizzle: return own;
    case ExprKind::Layout:
    case ExprKind::Unsupported: return Precedence::Postfix;
    default: return Precedence::Assignment;
  }
}

bool takes_any_number(const ParsedCase& parsed, ExprId id) {
  ExprId above = parsed.written_parent(id);
  while (above != ExprId::None && parsed[above].kind == ExprKind::Paren)
    above = parsed.written_parent(above);
  if (above == ExprId::None) return true;
  const Expr& parent = parsed[above];
  const bool is_scalar = !parsed.tree().type_of(id).is_vector();
  switch (parent.kind) {
    case ExprKind::Assign: return parent.op == Operator::None;
    case ExprKind::Call: return true;
    case ExprKind::Index:  // as the index: its base is no scalar
    case ExprKind::VectorLiteral:
    case ExprKind::InitList: return is_scalar;
    case ExprKind::Cast: return is_scalar && parent.cast != CastKind::Reinterpret;
    default: return false;
  }
}

std::string text_at(const ParsedCase& parsed, ExprId id, Precedence needed) {
  const std::string text = parsed.text(without_implicit(parsed.tree(), id));
  return precedence_of(parsed.tree(), id) < needed ? "(" + text + ")" : text;
}

std::string spell_lane(Scalar scalar, uint64_t bits) {
  if (is_floating(scalar)) return spell_float(scalar, decode_float(scalar, bits));
  if (scalar == Scalar::UInt) return spell_magnitude(bits) + "u";
  if (scalar == Scalar::ULong) return spell_magnitude(bits) + "ul";
  if (is_unsigned(scalar)) return spell_magnitude(bits);
  const bool is_long = scalar == Scalar::Long;
  if (bits == sign_bit(scalar) && byte_size(scalar) >= 4) return is_long ? "LONG_MIN" : "INT_MIN";
  const int64_t value = sign_extend(scalar, bits);
  return (value < 0 ? "-" : "") + spell_magnitude(std::abs(value)) + (is_long ? "l" : "");
}

std::string spell_value(NumericType type, const Lanes& lanes) {
  std::string first = spell_lane(type.scalar, lanes.front());
  const bool has_own_type = byte_size(type.scalar) >= 4 &&
                            !(type.scalar == Scalar::Double && std::isupper(first.back()) != 0);
  if (type.width == 1 && has_own_type) return first;
  if (is_uniform(lanes)) return fmt::format("({}){}", name_of(type), first);
  std::string parts = first;
  for (size_t lane = 1; lane < std::min<size_t>(lanes.size(), type.width); ++lane) {
    parts += ", " + spell_lane(type.scalar, lanes[lane]);
  }
  return fmt::format("({})({})", name_of(type), parts);
}

std::string spell_value_at(const ParsedCase& parsed, ExprId id, const Lanes& lanes) {
  const Type& type = parsed.tree().type_of(id);
  const bool bare =
      type.kind == TypeKind::Bool || (is_uniform(lanes) && takes_any_number(parsed, id));
  const std::string text =
      bare ? spell_lane(type.numeric.scalar, lanes.front()) : spell_value(type.numeric, lanes);
  const bool is_prefixed = text.front() == '(' || text.front() == '-';
  const bool bracket = is_prefixed && precedence_needed(parsed, id) == Precedence::Postfix;
  return bracket ? "(" + text + ")" : text;
}

Lanes likely_value(const ParsedCase& parsed, ExprId id) {
  const Lanes seen = parsed.first_value(id);
  return seen.empty() ? Lanes{bits_of(parsed.tree().type_of(id).numeric.scalar, 1)} : seen;
}

uint64_t bits_of(Scalar scalar, int value) {
  if (is_floating(scalar)) return encode_float(scalar, value);
  return static_cast<uint64_t>(value) & bit_mask(scalar);
}

std::string spell_swizzle(const std::vector<uint8_t>& lanes, int base_width) {
  const bool by_letter = base_width <= 4;
  std::string text = by_letter ? "" : "s";
  for (const uint8_t lane : lanes) text += (by_letter ? "xyzw" : "0123456789abcdef")[lane];
  return text;
}

std::string spell_declaration(const Tree& tree, TypeId type, std::string_view name) {
  std::string extents;
  for (; tree[type].kind == TypeKind::Array; type = tree[type].element) {
    extents += fmt::format("[{}]", tree[type].count);
  }
  return fmt::format(
      "{}{} {}{}",
      tree[type].is_volatile && tree[type].kind != TypeKind::Pointer ? "volatile " : "",
      tree[type].spelling, name, extents);
}

std::string unused_name(const ParsedCase& parsed, std::string_view stem) {
  std::string name(stem);
  for (int number = 2; parsed.has_word(name); ++number) {
    name = fmt::format("{}{}", stem, number);
  }
  return name;
}

}  // namespace clhunt::reducer
