#include "oracle/interpreter/contraction.hpp"

#include <cmath>

namespace clhunt::oracle::interpreter {
namespace {

// Sides are by magnitude, so that negating a product leaves its mark as it is.
constexpr uint64_t kTrueProductIsSmaller = 1;
constexpr uint64_t kTrueProductIsLarger = 2;

bool is_marked(const Lane& lane) { return lane.is_exact() && lane.high != 0; }

bool is_unit(Scalar type, const Lane& lane) {
  return lane.is_exact() && std::abs(decode_float(type, lane.bits)) == 1;
}

Lane with_mark_of(const Lane& product, Lane result) {
  if (result.is_exact()) result.high = product.high;
  return result;
}

Lane marked_product(Scalar type, const Lane& a, const Lane& b, const Context& context) {
  const Lane both_ways = fusible_product(type, a, b, context);
  if (both_ways.kind != Lane::Kind::Range) return both_ways;
  Lane rounded = binary(BinaryOp::Multiply, type, a, b, context);
  const uint64_t other = rounded.bits == both_ways.bits ? both_ways.high : both_ways.bits;
  // With a range as a factor, the true product may lie on both sides, which no mark can say.
  const bool has_one_side = (rounded.bits == both_ways.bits || rounded.bits == both_ways.high) &&
                            (other == rounded.bits + 1 || other == rounded.bits - 1);
  if (!rounded.is_exact() || !has_one_side) return both_ways;
  rounded.high = other < rounded.bits ? kTrueProductIsSmaller : kTrueProductIsLarger;
  return rounded;
}

}  // namespace

Lane unrounded(Scalar type, const Lane& lane) {
  if (!is_marked(lane)) return lane;
  const uint64_t other = lane.high == kTrueProductIsSmaller ? lane.bits - 1 : lane.bits + 1;
  if (is_nan(type, other)) return Lane::exact(lane.bits);
  return order_key(type, other) < order_key(type, lane.bits) ? Lane::range(type, other, lane.bits)
                                                             : Lane::range(type, lane.bits, other);
}

bool passes_product_on(Scalar type, const Lane& a, const Lane& b) {
  return (is_marked(a) && is_unit(type, b)) || (is_marked(b) && is_unit(type, a));
}

Lane contracting_binary(BinaryOp operation, Scalar type, const Lane& a, const Lane& b,
                        bool may_contract, const Context& context) {
  if (context.rules.unsafe) return binary(operation, type, a, b, context);
  if (operation == BinaryOp::Add || operation == BinaryOp::Subtract) {
    return binary(operation, type, unrounded(type, a), unrounded(type, b), context);
  }
  if (passes_product_on(type, a, b)) {
    return with_mark_of(is_unit(type, b) ? a : b, binary(operation, type, a, b, context));
  }
  return may_contract && operation == BinaryOp::Multiply ? marked_product(type, a, b, context)
                                                         : binary(operation, type, a, b, context);
}

Lane contracting_negate(Scalar type, const Lane& a, const Context& context) {
  const Lane negated = unary(UnaryOp::Negate, type, a, context);
  return is_marked(a) ? with_mark_of(a, negated) : negated;
}

}  // namespace clhunt::oracle::interpreter
