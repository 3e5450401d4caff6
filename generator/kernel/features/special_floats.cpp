// NaNs, infinities and huge values, which reach only the operations that are defined on them.
// Their ranges mean nothing, so they never leave this file except as integers.
#include <algorithm>
#include <limits>

#include "generator/kernel/builtin_choice.hpp"
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Expr special_input(Builder& b, NumericType type) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  Elements contents = {type, static_cast<size_t>(b.plan.geometry.items())};
  while (contents.lanes.size() < std::min<size_t>(7, contents.lane_count())) {
    const double value = b.random.one_of({kNan, kNan, kInfinity, -kInfinity, 0.0, 0.5, -1.5, 2.5,
                                          127.5, 255.5, -32769.0, 65504.0, 0x1p31, -0x1p31, 0x1p32,
                                          0x1p63, -0x1p63, 0x1p64, 1e30});
    contents.lanes.push_back(encode_float(type.scalar, value));
  }
  const Buffer input = add_input(b, std::move(contents), full_range(type.scalar));
  return element_of(b, input, b.control().uniform_only ? number(0) : global_id(b));
}

// Bits that are forced on keep the value from being a denormal or a signalling NaN.
Expr from_bits(Builder& b, NumericType type) {
  const int bits = bit_width(type.scalar);
  const int mantissa = bits == 16 ? 10 : bits == 32 ? 23 : 52;
  const Wide quiet = Wide{1} << (mantissa - 1);
  const Wide exponent = b.random.chance(35) ? (Wide{1} << (bits - 1)) - (Wide{1} << mantissa)
                                            : Wide{1} << (bits - b.random.between(2, 3));
  const NumericType source = {unsigned_of(type.scalar), type.width};
  const Expr pattern = expression(b, source, 0) | (exponent | quiet);
  return builtin("as_" + name_of(type), {cast(source.scalar, pattern)}, type);
}

// fmin and fmax give their other argument for a NaN, and let one of the infinities through.
Expr without_nan(Builder& b, const Expr& value) {
  const Expr other = expression(b, value.type, 0);
  return builtin(b.random.one_of({"fmin", "fmax"}), {value, other}, value.type);
}

Expr any_float(Builder& b, NumericType type, int depth) {
  if (depth <= 0) {
    return b.can_add_parameter() && b.random.chance(55) ? special_input(b, type)
                                                        : from_bits(b, type);
  }
  const Expr first = any_float(b, type, depth - 1);
  switch (b.random.below(4)) {
    case 0: return negated(first);
    case 1:
      return builtin(b.random.one_of({"fabs", "floor", "ceil", "rint", "trunc"}), {first}, type);
    case 2: return without_nan(b, first);
    default: {
      const Expr second = expression(b, type, 0);
      const Expr less = cast(signed_of(type.scalar), binary(Op::Less, first, second));
      return builtin("select", {first, second, less}, type);
    }
  }
}

Expr classified(Builder& b, const Expr& value) {
  const std::optional<BuiltinChoice> choice = some_builtin(
      b, [](const oracle::Builtin& builtin) { return builtin.name.starts_with("is"); },
      [&](const oracle::Overload& overload) { return overload.parameters[0] == value.type; });
  if (!choice || b.random.chance(40)) {
    const Expr other = expression(b, value.type, 0);
    const Op op = b.random.one_of({Op::Less, Op::GreaterEqual, Op::Equal, Op::NotEqual});
    return binary(op, value, other);
  }
  std::vector<Expr> arguments = {value};
  if (choice->overload.parameters.size() == 2) arguments.push_back(expression(b, value.type, 0));
  return builtin(std::string(choice->builtin->name), truth_type(value.type),
                 truth_range(value.type), std::move(arguments));
}

}  // namespace

std::optional<Expr> special_float_expression(Builder& b, NumericType type, int /*depth*/) {
  std::vector<Scalar> floating = allowed_scalars(b.plan);
  std::erase_if(floating, is_integer);
  if (floating.empty()) return std::nullopt;
  const NumericType source = {b.random.pick(floating), type.width};
  const Expr value = any_float(b, source, b.random.below(2));
  if (b.random.chance(45)) return convert(b, classified(b, value), type);
  const NumericType target = {is_integer(type.scalar) ? type.scalar : Scalar::Int, type.width};
  const std::string mode = b.random.one_of({"", "", "", "_rte", "_rtz", "_rtp", "_rtn"});
  // Before OpenCL C 3.1, a saturating conversion of NaN has no promised result.
  const Expr operand = without_nan(b, value);
  return convert(b, builtin("convert_" + name_of(target) + "_sat" + mode, {operand}, target), type);
}

}  // namespace clhunt::generator
