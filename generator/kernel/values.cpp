#include "generator/kernel/values.hpp"

#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// A variable or input, converted if none has the type.
Expr leaf(Builder& b, NumericType type) {
  if (b.control().literals_only) return some_literal(b, type);
  if (b.random.chance(88)) {
    if (std::optional<Expr> value = read_variable(b, type)) return convert(b, *value, type);
  }
  return convert(b, load_input(b, type), type);
}

}  // namespace

NumericType some_type(Builder& b) { return b.random.pick(b.plan.types); }

Scalar some_scalar(Builder& b) { return some_type(b).scalar; }

Scalar some_integer(Builder& b) {
  const Scalar scalar = some_scalar(b);
  return is_integer(scalar) ? scalar : Scalar::Int;
}

Range some_range(Builder& b, Scalar scalar) {
  if (scalar == Scalar::Half) return Range::around_zero(31, b.random.below(2));
  if (is_floating(scalar)) {
    const Wide bound = b.random.one_of({255, 1023});
    return Range::around_zero(bound, b.random.one_of({0, 0, 2}));
  }
  if (is_unsigned(scalar) || byte_size(scalar) < 4 || b.random.chance(30))
    return full_range(scalar);
  return Range::around_zero(byte_size(scalar) == 8 ? 0x7fffffff : b.random.one_of({1023, 32767}));
}

Wide some_value(Builder& b, const Range& range) {
  Wide value = 0;
  switch (b.random.below(8)) {
    case 0: return b.random.chance(50) ? range.low : range.high;
    case 1:
    case 2:
      value = Wide{1} << b.random.below(bit_length(range.magnitude()) + 1);
      value -= b.random.below(2);
      break;
    case 3: return range.low + b.random.bits() % (range.high - range.low + 1);
    default: value = b.random.between(1, 13);
  }
  if (range.low < 0 && b.random.chance(25)) value = -value;
  return range.contains(value) ? value : range.low + b.random.bits() % (range.high - range.low + 1);
}

Expr some_literal(Builder& b, NumericType type, const Range& range) {
  const auto lane = [&] {
    const int fraction_bits =
        range.magnitude() > 1 && b.random.chance(40) ? range.fraction_bits : 0;
    return literal({type.scalar}, some_value(b, range), fraction_bits);
  };
  if (type.width == 1 || type.width > 8 || b.random.chance(60)) return splat(lane(), type.width);
  std::vector<Expr> lanes(type.width);
  std::ranges::generate(lanes, lane);
  return vector_literal(type, std::move(lanes));
}

Expr some_literal(Builder& b, NumericType type) {
  if (is_floating(type.scalar)) return some_literal(b, type, Range::around_zero(9, 1));
  const Range whole = full_range(type.scalar);
  return some_literal(b, type, b.random.chance(30) ? whole : Range{whole.low < 0 ? -9 : 1, 100});
}

Expr expression(Builder& b, NumericType type, int depth) {
  if (depth <= 0 || b.random.chance(10)) return leaf(b, type);
  std::vector<int> weights = b.plan.weights;
  for (const FeatureRow& row : feature_table()) {
    if (row.expression == nullptr) weights[static_cast<size_t>(row.feature)] = 0;
  }
  while (std::ranges::max(weights) > 0) {
    const size_t index = b.random.weighted(weights);
    const FeatureRow& row = feature_table()[index];
    if (std::optional<Expr> made = row.expression(b, type, depth)) {
      b.use(row.feature);
      return std::move(*made);
    }
    weights[index] = 0;
  }
  return leaf(b, type);
}

Expr expression(Builder& b, NumericType type) {
  return expression(b, type, b.random.between(1, b.plan.expression_depth));
}

Expr expression_within(Builder& b, NumericType type, const Range& range, int depth) {
  return fit(b, expression(b, type, depth), range);
}

Expr partner_of(Builder& b, const Expr& first, int depth) {
  for (int attempt = 0; attempt < 2 && b.random.chance(75); ++attempt) {
    Expr second = expression(b, first.type, depth);
    if (second != first) return second;
  }
  return some_literal(b, first.type);
}

Expr uniform_expression(Builder& b, NumericType type, int depth) {
  const SavedControl saved(b);
  b.control().uniform_only = true;
  return expression(b, type, depth);
}

Expr some_index(Builder& b, int count) {
  const Range range = Range::up_to(count - 1);
  if (count == 1 || b.random.chance(20)) return number(b.random.below(count));
  if (b.random.chance(65)) {
    if (std::optional<Expr> counter = read_counter(b)) {
      const int room = static_cast<int>(std::max<Wide>(0, range.high - counter->range.high));
      return fit(b, *counter + b.random.below(std::min(room, 3) + 1), range);
    }
  }
  if (!b.control().uniform_only && b.random.chance(50)) return fit(b, some_id(b), range);
  const std::optional<Expr> value = read_variable(b, kUInt);
  if (!value) return number(b.random.below(count));
  return fit(b, convert(b, *value, value->type == kInt ? kInt : kUInt), range);
}

}  // namespace clhunt::generator
