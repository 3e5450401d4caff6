// dot and cross. They have a tolerance even on integers, so rint makes their results exact.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {

std::optional<Expr> dot_product_expression(Builder& b, NumericType type, int depth) {
  const Scalar scalar = is_floating(type.scalar) ? type.scalar : some_scalar(b);
  if (!is_floating(scalar) || !b.plan.has(Feature::Vectors)) return std::nullopt;
  const bool crosses = (type.width == 3 || type.width == 4) && b.random.chance(40);
  const int planned = some_type(b).width;
  const NumericType factor = {scalar, crosses ? type.width : std::min(planned, 4)};
  const Range small = Range::around_zero(scalar == Scalar::Half ? 7 : 255);
  const Expr left = expression_within(b, factor, small, depth - 1);
  const Expr right = fit(b, partner_of(b, left, 0), small);
  const Range range = product(product(left.range, right.range), Range::exactly(4));
  const NumericType result = crosses ? factor : NumericType{scalar};
  const Expr call = builtin(crosses ? "cross" : "dot", result, range, {left, right});
  return convert(b, builtin("rint", result, range, {call}), type);
}

}  // namespace clhunt::generator
