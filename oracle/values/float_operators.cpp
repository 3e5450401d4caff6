#include "oracle/values/float_operators.hpp"

#include <cmath>

#include "oracle/values/evaluate.hpp"
#include "oracle/values/regrouping.hpp"

namespace clhunt::oracle {
namespace {

// Far enough from overflow and underflow that no rule but plain rounding applies to one sum or
// product of such numbers.
bool is_ordinary(double value) {
  return value == 0 || (std::fabs(value) >= 0x1p-40 && std::fabs(value) <= 0x1p40);
}

// The values of exact, ordinary lanes, which the host's own arithmetic can take.
template <size_t Count>
bool host_operands(Scalar type, const std::array<Operand, Count>& operands, const FloatRules& rules,
                   Point& point) {
  if (type == Scalar::Half || rules.no_signed_zeros) return false;
  for (size_t i = 0; i < Count; ++i) {
    if (!operands[i].lane.is_exact()) return false;
    point[i] = decode_float(type, operands[i].lane.bits);
    if (!is_ordinary(point[i])) return false;
  }
  return true;
}

double division_ulps(Scalar type, const FloatRules& rules) {
  if (type == Scalar::Half) return 1;
  return type == Scalar::Double || rules.rounded_divide_sqrt ? 0 : 2.5;
}

Lane divide(Scalar type, std::span<const Operand> operands, const Context& context) {
  const double ulps = division_ulps(type, context.rules);
  return evaluate(
      type, operands, Slope::Monotonic,
      [&](const Point& p, bool at_range_end) {
        const FloatSet set = quotient(type, p[0], p[1], ulps, context.rules);
        return at_range_end && ulps != 0 ? with_neighbours(type, set, ulps, context.rules) : set;
      },
      context);
}

Lane regrouped(BinaryOp op, Scalar type, const Lane& a, const Lane& b, const Context& context) {
  if (op == BinaryOp::Multiply) return regrouped_product(type, a, b, context);
  if (op == BinaryOp::Divide) return regrouped_quotient(type, a, b, context);
  return regrouped_sum(type, a, op == BinaryOp::Add ? b : float_negate(type, b, context), context);
}

// Whether no way of computing a * b + c from such values can round.
bool is_small_whole(Scalar type, const Lane& lane) {
  const std::optional<FloatSet> set = float_set(type, lane);
  return set && !set->nan && set->low == set->high && std::trunc(set->low) == set->low &&
         std::fabs(set->low) <= std::ldexp(1.0, format_of(type).digits);
}

Real precise(BinaryOp op, const Point& p) {
  if (op == BinaryOp::Multiply) return precise_product(p[0], p[1]);
  return precise_sum(p[0], op == BinaryOp::Add ? p[1] : -p[1]);
}

// Whether some pair of values from the sets makes `op` true, and whether some makes it false.
std::pair<bool, bool> outcomes(Comparison op, const FloatSet& a, const FloatSet& b) {
  bool may_hold = false;
  bool may_fail = false;
  const auto consider = [&](bool possible, double x, double y) {
    if (possible) (detail::holds(op, x, y) ? may_hold : may_fail) = true;
  };
  const bool numbers = a.has_numbers() && b.has_numbers();
  consider(a.nan || b.nan, kNan, 0);
  consider(numbers && a.low < b.high, 0, 1);
  consider(numbers && a.high > b.low, 1, 0);
  consider(numbers && a.low <= b.high && b.low <= a.high, 0, 0);
  return {may_hold, may_fail};
}

}  // namespace

Lane float_negate(Scalar type, const Lane& a, const Context& context) {
  const std::array operands = {Operand{type, a}};
  const auto negated = [](const Point& p, bool) { return FloatSet::of(-p[0]); };
  return with_terms_of(a, type, evaluate(type, operands, Slope::Monotonic, negated, context));
}

Lane float_binary(BinaryOp op, Scalar type, const Lane& a, const Lane& b, const Context& context) {
  const std::array operands = {Operand{type, a}, Operand{type, b}};
  if (op > BinaryOp::Divide) throw std::invalid_argument("integer operator on a floating type");
  if (context.rules.unsafe) return regrouped(op, type, a, b, context);
  if (op == BinaryOp::Divide) return divide(type, operands, context);
  if (Point p; host_operands(type, operands, context.rules, p)) {
    // A double has more than twice a float's digits, so rounding twice does no harm.
    const double result = op == BinaryOp::Add        ? p[0] + p[1]
                          : op == BinaryOp::Subtract ? p[0] - p[1]
                                                     : p[0] * p[1];
    return Lane::exact(encode_float(type, result));
  }
  return evaluate(
      type, operands, Slope::Monotonic,
      [&](const Point& p, bool) { return correctly_rounded(type, precise(op, p), context.rules); },
      context);
}

Lane float_compare(Comparison op, Scalar type, const Lane& a, const Lane& b,
                   const Context& context) {
  const std::optional<FloatSet> left = float_set(type, a);
  const std::optional<FloatSet> right = float_set(type, b);
  if (!left || !right) return opaque(worse(a, b), context.line);
  for (const FloatSet& set : {*left, *right}) {
    if (context.rules.finite_only && !set.is_finite()) return result_lane(type, set, context);
  }
  const auto [may_hold, may_fail] = outcomes(op, with_loose_zeros(type, *left, context.rules),
                                             with_loose_zeros(type, *right, context.rules));
  if (may_hold && may_fail) return Lane::unknown(Cause::InexactOperand, context.line);
  return Lane::exact(may_hold);
}

Lane multiply_add(Scalar type, const Lane& a, const Lane& b, const Lane& c,
                  const Context& context) {
  const FloatRules& rules = context.rules;
  if (rules.unsafe) return regrouped_sum(type, regrouped_product(type, a, b, context), c, context);
  const std::array operands = {Operand{type, a}, Operand{type, b}, Operand{type, c}};
  if (Point p; type == Scalar::Float && host_operands(type, operands, rules, p)) {
    const double product = p[0] * p[1];
    const bool fusing_changes_nothing = static_cast<float>(product) == product;
    if (fusing_changes_nothing) return Lane::exact(encode_float(type, product + p[2]));
  }
  const Lane result = evaluate(
      type, operands, Slope::Monotonic,
      [&](const Point& p, bool) { return fused_or_not(type, p[0], p[1], p[2], rules); }, context);
  // Only float's mad has an accuracy bound.
  if (!rules.mad_enable || type == Scalar::Float || result.is_opaque()) return result;
  const Lane product = float_binary(BinaryOp::Multiply, type, a, b, context);
  const bool is_exact =
      std::ranges::all_of(std::array{a, b, c, product, result},
                          [type](const Lane& x) { return is_small_whole(type, x); });
  return is_exact ? result : Lane::unknown(Cause::UnsafeMath, context.line);
}

Lane fusible_product(Scalar type, const Lane& a, const Lane& b, const Context& context) {
  if (context.rules.unsafe) return float_binary(BinaryOp::Multiply, type, a, b, context);
  const std::array operands = {Operand{type, a}, Operand{type, b}};
  return evaluate(
      type, operands, Slope::Monotonic,
      [&](const Point& p, bool) {
        const Real product = precise_product(p[0], p[1]);
        return rounded(type, product, Rounding::Down, context.rules)
            .add(round_to(type, product, Rounding::Up));
      },
      context);
}

}  // namespace clhunt::oracle
