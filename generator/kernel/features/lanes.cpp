// Taking vectors apart and putting them together: swizzles, literals and subscripts.
#include <algorithm>
#include <numeric>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

std::vector<int> lanes_in_order(int width) {
  std::vector<int> lanes(width);
  std::iota(lanes.begin(), lanes.end(), 0);
  return lanes;
}

// A width that a vector may have, or 1.
int some_width_up_to(Builder& b, int most) {
  int width = 0;
  do {
    width = b.random.pick(kVectorWidths);
  } while (width > most);
  return width;
}

std::optional<Expr> some_vector_place(Builder& b) {
  const std::vector<Variable*> vectors = variables_where(b, [](const Variable& variable) {
    return is_freely_writable(variable) && !variable.type.record && variable.type.number.width > 1;
  });
  if (vectors.empty()) return std::nullopt;
  return number_in(b, *b.random.pick(vectors));
}

Expr lane_by_subscript(Builder& b, const Expr& vector) {
  return element(vector, some_index(b, vector.type.width), {vector.type.scalar}, vector.range);
}

}  // namespace

std::optional<Expr> swizzle_expression(Builder& b, NumericType type, int depth) {
  const int width = b.random.chance(50) ? type.width : some_type(b).width;
  if (width == 1) return std::nullopt;
  Expr source = expression(b, {type.scalar, width}, b.random.chance(70) ? 0 : depth - 1);
  if (width != type.width) return convert(b, std::move(source), type);
  std::vector<int> lanes = lanes_in_order(width);
  const int turn = b.random.between(1, width - 1);
  const bool rotates = b.random.chance(50);
  for (int& lane : lanes) lane = rotates ? (lane + turn) % width : b.random.below(width);
  return swizzle(std::move(source), lanes);
}

bool swizzle_statement(Builder& b) {
  const std::optional<Expr> vector = some_vector_place(b);
  if (!vector) return false;
  const int width = vector->type.width;
  std::vector<int> lanes = lanes_in_order(width);
  b.random.shuffle(lanes);
  lanes.resize(some_width_up_to(b, width));
  const Expr part = width >= 4 && b.random.chance(30)
                        ? half_of(*vector, b.random.one_of({"lo", "hi", "even", "odd"}))
                        : swizzle(*vector, lanes);
  if (b.random.chance(50)) {
    assign(b, part, expression(b, part.type, 1));
  } else {
    mix_into(b, part, expression(b, part.type, 1));
  }
  return true;
}

std::optional<Expr> vector_literal_expression(Builder& b, NumericType type, int depth) {
  if (type.width == 1) return std::nullopt;
  std::vector<Expr> parts;
  for (int left = type.width; left > 0; left -= parts.back().type.width) {
    const int most = std::min(left, type.width - 1);
    const int width = left > 4 ? (left > 8 ? 8 : 4) : some_width_up_to(b, most);
    const NumericType part = {type.scalar, width};
    parts.push_back(b.random.chance(20) ? some_literal(b, part) : expression(b, part, depth - 2));
  }
  b.random.shuffle(parts);
  Range all = parts[0].range;
  for (const Expr& part : parts) all = join(all, part.range);
  if (!holds(type.scalar, all)) {
    for (Expr& part : parts) part = fit(b, std::move(part), Range::around_zero(31));
  }
  return vector_literal(type, std::move(parts));
}

std::optional<Expr> subscript_expression(Builder& b, NumericType type, int /*depth*/) {
  if (type.width > 1 && b.random.chance(70)) return std::nullopt;
  const std::optional<Expr> vector = read_variable(b, some_type(b));
  if (!vector || vector->type.width == 1) return std::nullopt;
  return convert(b, lane_by_subscript(b, *vector), type);
}

bool subscript_statement(Builder& b) {
  const std::optional<Expr> vector = some_vector_place(b);
  if (!vector) return false;
  const Expr lane = lane_by_subscript(b, *vector);
  mix_into(b, lane, expression(b, lane.type, 1));
  return true;
}

}  // namespace clhunt::generator
