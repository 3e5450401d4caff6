#include "generator/kernel/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clhunt::generator {
namespace {

std::string floating_text(Scalar scalar, Wide value, int fraction_bits) {
  std::string text = fmt::format("{}", static_cast<double>(value) / (1 << fraction_bits));
  if (text.find_first_of(".e") == std::string::npos) text += ".0";
  return scalar == Scalar::Double ? text : text + "f";
}

std::string integer_text(Scalar scalar, Wide value) {
  const bool is_long = byte_size(scalar) == 8;
  if (is_unsigned(scalar)) {
    const auto bits = static_cast<uint64_t>(value);
    const std::string digits = bits > 9999 ? fmt::format("{:#x}", bits) : std::to_string(bits);
    return digits + (is_long ? "UL" : "u");
  }
  if (value == full_range(scalar).low) return is_long ? "LONG_MIN" : "INT_MIN";
  if (value == full_range(scalar).high) return is_long ? "LONG_MAX" : "INT_MAX";
  return std::to_string(static_cast<int64_t>(value)) + (is_long ? "L" : "");
}

Expr scalar_literal(Scalar scalar, Wide value, int fraction_bits) {
  if (byte_size(scalar) < 4) {  // these types have no literals of their own
    const Scalar wider = is_floating(scalar) ? Scalar::Float : Scalar::Int;
    return cast(scalar, scalar_literal(wider, value, fraction_bits));
  }
  if (is_integer(scalar)) {
    return node(Expr::Form::Literal, integer_text(scalar, value), {}, {scalar},
                Range::exactly(value));
  }
  const Wide bound = std::max<Wide>(
      1, ((value < 0 ? -value : value) >> fraction_bits) + (fraction_bits > 0 ? 1 : 0));
  return node(Expr::Form::Literal, floating_text(scalar, value, fraction_bits), {}, {scalar},
              Range::around_zero(bound, fraction_bits));
}

Range converted_range(Scalar target, const Expr& value) {
  if (is_floating(target)) {
    return Range::around_zero(std::max<Wide>(1, value.range.magnitude()),
                              value.range.fraction_bits);
  }
  const Range whole = {value.range.low, value.range.high};
  return holds(target, whole) ? whole : full_range(target);
}

// Whether the value is `target` lanes seen as the integer type of the other sign.
bool reinterprets(Scalar target, const Expr& value) {
  return value.form == Expr::Form::Builtin && value.text.starts_with("as_") &&
         is_integer(value.type.scalar) && value.operands[0].type.scalar == target;
}

// Whether the value is integers converted to a floating type, and both it and `target` hold them.
bool converts_losslessly(Scalar target, const Expr& value) {
  const bool converts =
      value.form == Expr::Form::Cast || value.text == "convert_" + name_of(value.type);
  if (!converts || !is_floating(value.type.scalar)) return false;
  const Expr& source = value.operands[0];
  const bool may_be_size_t = source.type == NumericType{Scalar::ULong};
  return is_integer(source.type.scalar) && !may_be_size_t &&
         holds(value.type.scalar, source.range) && holds(target, source.range);
}

}  // namespace

Expr node(Expr::Form form, std::string text, std::vector<Expr> operands, NumericType type,
          const Range& range) {
  const bool uniform = range.is_single() || std::ranges::all_of(operands, &Expr::uniform);
  return {form, std::move(text), std::move(operands), type, range, uniform};
}

Expr named(std::string name, NumericType type, const Range& range, bool uniform) {
  return {Expr::Form::Name, std::move(name), {}, type, range, uniform || range.is_single()};
}

Expr word(std::string text) { return node(Expr::Form::Name, std::move(text), {}); }

Expr literal(NumericType type, Wide value, int fraction_bits) {
  return splat(scalar_literal(type.scalar, value, fraction_bits), type.width);
}

bool is_literal(const Expr& expr) {
  const bool wraps = expr.form == Expr::Form::Cast || expr.form == Expr::Form::VectorLiteral;
  return wraps ? std::ranges::all_of(expr.operands, is_literal) : expr.form == Expr::Form::Literal;
}

Expr known_within(Expr expr, const Range& range) {
  expr.range = range;
  return expr;
}

Expr builtin(std::string name, NumericType type, const Range& range, std::vector<Expr> arguments) {
  return node(Expr::Form::Builtin, std::move(name), std::move(arguments), type, range);
}

Expr builtin(std::string name, std::vector<Expr> arguments, NumericType type) {
  return builtin(std::move(name), type, full_range(type.scalar), std::move(arguments));
}

NumericType truth_type(NumericType type) {
  return type.width == 1 ? kInt : NumericType{signed_of(type.scalar), type.width};
}

Range truth_range(NumericType type) { return type.width == 1 ? Range{0, 1} : Range{-1, 0}; }

Expr cast(Scalar target, Expr value) {
  if (value.type.scalar == target) return value;
  if (is_integer(target) && (reinterprets(target, value) || converts_losslessly(target, value))) {
    return cast(target, std::move(value.operands[0]));
  }
  const NumericType type = {target, value.type.width};
  const Range range = converted_range(target, value);
  if (type.width > 1) return builtin("convert_" + name_of(type), type, range, {std::move(value)});
  if (value.form == Expr::Form::Literal && range.is_single() && byte_size(target) >= 4) {
    return literal(type, range.low);
  }
  return node(Expr::Form::Cast, name_of(type), {without_idle_cast(std::move(value))}, type, range);
}

Expr reinterpreted(Scalar target, Expr value) {
  if (value.type.scalar == target) return value;
  if (reinterprets(target, value)) return std::move(value.operands[0]);
  const NumericType type = {target, value.type.width};
  const Range range =
      is_integer(value.type.scalar) ? converted_range(target, value) : full_range(target);
  return builtin("as_" + name_of(type), type, range, {std::move(value)});
}

Expr without_cast(Expr value) {
  return value.form == Expr::Form::Cast ? std::move(value.operands[0]) : std::move(value);
}

Expr without_idle_cast(Expr value) {
  if (value.form != Expr::Form::Cast) return value;
  const Expr& inner = value.operands[0];
  const bool idle = is_integer(value.type.scalar) && is_integer(inner.type.scalar) &&
                    holds(value.type.scalar, inner.range);
  return idle ? std::move(value.operands[0]) : std::move(value);
}

Expr splat(Expr scalar, int width) {
  if (width == 1) return scalar;
  const NumericType type = {scalar.type.scalar, width};
  return vector_literal(type, {std::move(scalar)});
}

Expr vector_literal(NumericType type, std::vector<Expr> parts) {
  Range range = parts[0].range;
  for (Expr& part : parts) {
    range = join(range, part.range);
    if (is_literal(part)) part = without_idle_cast(std::move(part));
  }
  return node(Expr::Form::VectorLiteral, name_of(type), std::move(parts), type, range);
}

Expr swizzle(Expr vector, const std::vector<int>& lanes) {
  if (vector.form == Expr::Form::VectorLiteral && vector.operands.size() == 1) {
    return splat(cast(vector.type.scalar, std::move(vector.operands[0])),
                 static_cast<int>(lanes.size()));
  }
  const bool by_letter = vector.type.width <= 4 && lanes.size() <= 4;
  std::string text = by_letter ? "" : "s";
  for (const int lane : lanes) text += (by_letter ? "xyzw" : "0123456789abcdef")[lane];
  const NumericType type = {vector.type.scalar, static_cast<int>(lanes.size())};
  const Range range = vector.range;
  return node(Expr::Form::Member, std::move(text), {std::move(vector)}, type, range);
}

Expr half_of(Expr vector, std::string which) {
  const NumericType type = {vector.type.scalar, vector.type.width / 2};
  const Range range = vector.range;
  return node(Expr::Form::Member, std::move(which), {std::move(vector)}, type, range);
}

Expr member(Expr record, const Field& field) {
  return node(Expr::Form::Member, field.name, {std::move(record)}, field.type.number,
              field.type.range);
}

Expr element(Expr array, Expr index, NumericType type, const Range& range) {
  index = without_idle_cast(std::move(index));
  if (is_literal(index) && index.range.is_single()) index = number(index.range.low);
  return node(Expr::Form::Subscript, "", {std::move(array), std::move(index)}, type, range);
}

Expr address_of(Expr place) {
  if (place.form == Expr::Form::Prefix && place.text == "*") return std::move(place.operands[0]);
  return node(Expr::Form::Prefix, "&", {std::move(place)});
}

Expr dereferenced(Expr pointer) { return node(Expr::Form::Prefix, "*", {std::move(pointer)}); }

Expr advanced(Expr pointer, Expr offset) {
  if (is_literal(offset) && offset.range == Range::exactly(0)) return pointer;
  return node(Expr::Form::Binary, "", {std::move(pointer), without_idle_cast(std::move(offset))});
}

Expr braces(std::vector<Expr> items) { return node(Expr::Form::Braces, "", std::move(items)); }

}  // namespace clhunt::generator
