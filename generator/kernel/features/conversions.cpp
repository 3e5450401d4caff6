// Conversions between the kernel's types: plain, saturating, and with a rounding mode.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Expr saturated(Expr value, NumericType type, const std::string& mode) {
  const Range whole = full_range(type.scalar);
  const Range range = {std::clamp(value.range.low, whole.low, whole.high),
                       std::clamp(value.range.high, whole.low, whole.high)};
  return builtin("convert_" + name_of(type) + "_sat" + mode, type, range, {std::move(value)});
}

// An integer that is too large for the floating type, rounded to it and converted back.
Expr rounded_through(Builder& b, Scalar floating, NumericType type, int depth) {
  std::string mode = b.random.one_of({"", "_rte", "_rtz", "_rtp", "_rtn"});
  if (mode.empty() && floating == Scalar::Half) mode = "_rte";  // its default is up to the device
  const NumericType through = {floating, type.width};
  Expr source = expression(b, type, depth - 1);
  if (floating == Scalar::Half) source = fit(b, std::move(source), Range::around_zero(32767));
  const Expr rounded = builtin("convert_" + name_of(through) + mode, {source}, through);
  return saturated(known_within(rounded, full_range(type.scalar)), type, "");
}

}  // namespace

std::optional<Expr> conversion_expression(Builder& b, NumericType type, int depth) {
  const Scalar source =
      b.random.chance(70) ? some_scalar(b) : b.random.pick(allowed_scalars(b.plan));
  if (source == type.scalar) return std::nullopt;
  return convert(b, expression(b, {source, type.width}, depth - 1), type);
}

std::optional<Expr> rounded_conversion_expression(Builder& b, NumericType type, int depth) {
  const NumericType target = {is_integer(type.scalar) ? type.scalar : Scalar::Int, type.width};
  const Scalar source =
      b.random.chance(60) ? some_scalar(b) : b.random.pick(allowed_scalars(b.plan));
  if (source == target.scalar) return std::nullopt;
  if (is_floating(source) && b.random.chance(35)) {
    return convert(b, rounded_through(b, source, target, depth), type);
  }
  Expr value = expression(b, {source, type.width}, depth - 1);
  if (is_integer(source)) return convert(b, saturated(std::move(value), target, ""), type);
  const Expr quarter = literal(value.type, 1, 2);
  if (is_defined(Op::Multiply, value, quarter)) value = value * quarter;
  const std::string mode = b.random.one_of({"", "_rte", "_rtz", "_rtp", "_rtn"});
  const Range range = {value.range.low, value.range.high};
  if (holds(target.scalar, range) && b.random.chance(60)) {
    return convert(b, builtin("convert_" + name_of(target) + mode, target, range, {value}), type);
  }
  return convert(b, saturated(std::move(value), target, mode), type);
}

}  // namespace clhunt::generator
