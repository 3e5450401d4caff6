// Comparisons and logical operators as values, and the conditional operator.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// The type of values that, compared, give lanes as wide as this type's.
NumericType comparable_for(Builder& b, NumericType type) {
  const Scalar other = some_scalar(b);
  const bool suits = type.width == 1 || byte_size(other) == byte_size(type.scalar);
  return suits ? NumericType{other, type.width} : type;
}

}  // namespace

std::optional<Expr> comparison_expression(Builder& b, NumericType type, int depth) {
  const NumericType compared = comparable_for(b, type);
  Expr truth = some_comparison(b, compared, depth - 1);
  if (b.random.chance(25)) {
    const Op op = b.random.one_of({Op::LogicalAnd, Op::LogicalOr});
    truth = binary(op, std::move(truth), some_comparison(b, compared, 0));
  }
  if (b.random.chance(10)) truth = logical_not(std::move(truth));
  return convert(b, std::move(truth), type);
}

std::optional<Expr> selection_expression(Builder& b, NumericType type, int depth) {
  const bool by_lane = type.width > 1 && b.random.chance(65);
  Expr test = by_lane ? some_comparison(b, comparable_for(b, type), 0) : some_condition(b);
  Expr if_true = expression(b, type, depth - 1);
  Expr if_false = partner_of(b, if_true, depth - 1);
  make_joinable(b, if_true, if_false);
  return convert(b, conditional(std::move(test), std::move(if_true), std::move(if_false)), type);
}

}  // namespace clhunt::generator
