// The operators of expressions.hpp: C's conversions, and what each operator does to ranges.
#include <algorithm>
#include <optional>
#include <stdexcept>

#include "generator/kernel/expressions.hpp"
#include "generator/kernel/printer.hpp"

namespace clhunt::generator {
namespace {

bool is_shift(Op op) { return op == Op::ShiftLeft || op == Op::ShiftRight; }

bool gives_truth(Op op) { return (op >= Op::Less && op <= Op::NotEqual) || op >= Op::LogicalAnd; }

// The type in which the operator computes. Scalar lists the types by rank.
NumericType operation_type(Op op, NumericType left, NumericType right) {
  if (is_shift(op) || left.width > 1) return promoted(left);
  if (right.width > 1) return right;
  return {std::max(promoted(left).scalar, promoted(right).scalar)};
}

Range wrapped(Scalar scalar, const Range& range) {
  return holds(scalar, range) ? range : full_range(scalar);
}

Range shifted(Op op, Scalar scalar, const Range& value, Range count) {
  const Range counts = Range::up_to(bit_width(scalar) - 1);
  if (!counts.contains(count)) count = counts;
  const int least = static_cast<int>(count.low);
  const int most = static_cast<int>(count.high);
  if (op == Op::ShiftLeft) {
    return wrapped(scalar, product(value, {Wide{1} << least, Wide{1} << most}));
  }
  return join({value.low >> least, value.high >> least}, {value.low >> most, value.high >> most});
}

Range masked(const Range& a, const Range& b) {
  if (a.low >= 0 && b.low >= 0) return Range::up_to(std::min(a.high, b.high));
  if (a.low >= 0 || b.low >= 0) return Range::up_to(a.low >= 0 ? a.high : b.high);
  return bitwise_hull(a, b);
}

// Nothing where the operation may be undefined or inexact.
std::optional<Range> result_range(Op op, const Expr& left, const Expr& right) {
  const NumericType type = operation_type(op, left.type, right.type);
  const Scalar scalar = type.scalar;
  if (gives_truth(op)) return truth_range(type);
  const Range a = wrapped(scalar, left.range);
  if (is_shift(op)) return shifted(op, scalar, a, right.range);
  const Range b = wrapped(scalar, right.range);
  const auto checked = [scalar](const Range& range) -> std::optional<Range> {
    if (is_unsigned(scalar) || holds(scalar, range)) return wrapped(scalar, range);
    return std::nullopt;
  };
  switch (op) {
    case Op::Add: return checked(sum(a, b));
    case Op::Subtract: return checked(difference(a, b));
    case Op::Multiply: return checked(product(a, b));
    case Op::Divide:
    case Op::Remainder:
      if (b.contains(0) || !checked(quotient(a, b))) return std::nullopt;
      return op == Op::Divide ? quotient(a, b) : remainder(a, b);
    case Op::And: return masked(a, b);
    default: return bitwise_hull(a, b);
  }
}

// The shortest spelling of an operand that leaves the operation as it is.
Expr plainest(Op op, Expr operand, const Expr& other, bool is_left) {
  const NumericType type = is_left ? operation_type(op, operand.type, other.type)
                                   : operation_type(op, other.type, operand.type);
  const bool sets_type = is_left && is_shift(op);
  const bool is_splat = operand.form == Expr::Form::VectorLiteral && operand.operands.size() == 1;
  if (is_splat && other.type.width > 1 && !sets_type && op < Op::LogicalAnd) {
    operand = cast(type.scalar, std::move(operand.operands[0]));
  }
  if (operand.type.width > 1 || is_floating(type.scalar)) return operand;
  const bool is_count = !is_left && is_shift(op);
  if (is_literal(operand) && operand.range.is_single() && Range{0, 9999}.contains(operand.range)) {
    const bool other_sets_type = promoted(other.type) == type && type.scalar >= Scalar::Int;
    if (is_count || (other_sets_type && !sets_type)) return number(operand.range.low);
  }
  if (type.width > 1) return operand;
  const Expr bare = without_idle_cast(operand);
  const bool compares_alike = gives_truth(op) && operand.range.low >= 0 && other.range.low >= 0;
  // A cast between equal types hides a size_t.
  const bool promotes_alike =
      bare.type != operand.type && promoted(bare.type) == promoted(operand.type);
  return compares_alike || promotes_alike ? bare : operand;
}

Expr prefixed(std::string symbol, Expr value, NumericType type, const Range& range) {
  return node(Expr::Form::Prefix, std::move(symbol), {std::move(value)}, type, range);
}

}  // namespace

bool is_defined(Op op, const Expr& left, const Expr& right) {
  return result_range(op, left, right).has_value();
}

Expr binary(Op op, Expr left, Expr right) {
  const std::optional<Range> range = result_range(op, left, right);
  if (!range) {
    throw std::logic_error("the generator made an undefined operation on " + print(left) + " and " +
                           print(right));
  }
  const NumericType type = operation_type(op, left.type, right.type);
  std::vector<Expr> operands(2);
  operands[1] = plainest(op, std::move(right), left, false);
  operands[0] = plainest(op, std::move(left), operands[1], true);
  Expr result = node(Expr::Form::Binary, "", std::move(operands),
                     gives_truth(op) ? truth_type(type) : type, *range);
  result.op = op;
  return result;
}

Expr binary(Op op, Expr left, Wide right) {
  const bool scales = op == Op::Multiply || op == Op::Divide;
  const bool offsets = op == Op::Add || op == Op::Subtract || is_shift(op);
  if ((scales && right == 1) || (offsets && right == 0)) return left;
  if (op == Op::Add && right < 0 && holds(left.type.scalar, Range::exactly(-right))) {
    return binary(Op::Subtract, std::move(left), -right);
  }
  Expr constant = literal({promoted(left.type).scalar}, right);
  return binary(op, std::move(left), std::move(constant));
}

Expr negated(Expr value) {
  const NumericType type = promoted(value.type);
  const Range range = wrapped(type.scalar, difference({}, value.range));
  return prefixed("-", std::move(value), type, range);
}

Expr complemented(Expr value) {
  const NumericType type = promoted(value.type);
  const Wide ones = is_unsigned(type.scalar) ? full_range(type.scalar).high : -1;
  const Range range = difference(Range::exactly(ones), value.range);
  return prefixed("~", std::move(value), type, range);
}

Expr logical_not(Expr value) {
  const NumericType type = value.type;
  return prefixed("!", std::move(value), truth_type(type), truth_range(type));
}

Expr conditional(Expr test, Expr if_true, Expr if_false) {
  const NumericType type = promoted(if_true.type);
  const Range range = join(if_true.range, if_false.range);
  return node(Expr::Form::Conditional, "",
              {std::move(test), std::move(if_true), std::move(if_false)}, type, range);
}

}  // namespace clhunt::generator
