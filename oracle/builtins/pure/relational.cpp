// The specification's "Relational Functions".
#include <cmath>

#include "oracle/builtins/pure/definition.hpp"
#include "oracle/values/operators.hpp"

namespace clhunt::oracle {
namespace {

template <Comparison Op>
Value compared(const VectorCall& c) {
  const Value& x = c.arguments[0];
  Value result(c.result);
  for (int i = 0; i < x.width(); ++i) {
    result[i] = compare(Op, x.scalar(), x[i], c.arguments[1][i], c.context);
  }
  return result;
}

Value less_or_greater(const VectorCall& c) {
  Value result = compared<Comparison::Less>(c);
  const Value greater = compared<Comparison::Greater>(c);
  for (int i = 0; i < result.width(); ++i) {
    result[i] = binary(BinaryOp::Or, result.scalar(), result[i], greater[i], c.context);
  }
  return result;
}

FloatSet verdict(bool holds) { return FloatSet::of(holds ? 1 : 0); }

FloatSet is_normal_number(const RealCall& c) {
  return verdict(std::isfinite(c.x) && std::fabs(c.x) >= format_of(c.type).min_normal);
}

// any() or all(), of the top bits.
template <BinaryOp Join>
Value joined_top_bits(const VectorCall& c) {
  const Value& x = c.arguments[0];
  Lane joined = Lane::exact(Join == BinaryOp::And ? 1 : 0);
  for (const Lane& lane : x.lanes()) {
    const Lane top = compare(Comparison::Less, x.scalar(), lane, Lane{}, c.context);
    joined = binary(Join, Scalar::Int, joined, top, c.context);
  }
  return Value(c.result, joined);
}

Value selected_bits(const VectorCall& c) {
  Value result(c.result);
  for (int i = 0; i < result.width(); ++i) {
    const Lane& a = c.arguments[0][i];
    const Lane& b = c.arguments[1][i];
    const Lane& mask = c.arguments[2][i];
    const Lane& worst = worse(worse(a, b), mask);
    result[i] = worst.is_exact() ? Lane::exact((a.bits & ~mask.bits) | (b.bits & mask.bits))
                                 : opaque(worst, c.context.line);
  }
  return result;
}

Value selected_lanes(const VectorCall& c) {
  const Scalar type = c.result.scalar;
  Value conditions = c.arguments[2];
  if (conditions.width() == 1) {
    conditions[0] = as_mask(type, truth(conditions.scalar(), conditions[0], c.context));
  }
  Value result(c.result);
  for (int i = 0; i < result.width(); ++i) {
    result[i] =
        choose_by_top_bit(type, conditions[i], c.arguments[1][i], c.arguments[0][i], c.context);
  }
  return result;
}

}  // namespace

std::vector<Definition> relational_definitions() {
  using enum Slot;
  using enum Comparison;
  using C = const RealCall&;
  constexpr Slope monotonic = Slope::Monotonic;
  const OverloadSet one = {floating_types(), {{Truth, {Gen}}}};
  const OverloadSet two = {floating_types(), {{Truth, {Gen, Gen}}}};
  const OverloadSet reduction = {{Scalar::Char, Scalar::Short, Scalar::Int, Scalar::Long},
                                 {{OneInt, {Gen}}}};
  return {
      {"isequal", two, compared<Equal>},
      {"isnotequal", two, compared<NotEqual>},
      {"isgreater", two, compared<Greater>},
      {"isgreaterequal", two, compared<GreaterEqual>},
      {"isless", two, compared<Less>},
      {"islessequal", two, compared<LessEqual>},
      {"islessgreater", two, less_or_greater},
      {"isfinite", one, [](C c) { return verdict(std::isfinite(c.x)); }, {}, monotonic},
      {"isinf", one, [](C c) { return verdict(std::isinf(c.x)); }, {}, monotonic},
      {"isnan", one, [](C c) { return verdict(std::isnan(c.x)); }, {}, monotonic},
      {"isnormal", one, is_normal_number},
      {"isordered", two, [](C c) { return verdict(!std::isunordered(c.x, c.y)); }, {}, monotonic},
      {"isunordered", two, [](C c) { return verdict(std::isunordered(c.x, c.y)); }, {}, monotonic},
      {"signbit", one, [](C c) { return verdict(std::signbit(c.x)); }, {}, monotonic},
      {"any", reduction, joined_top_bits<BinaryOp::Or>},
      {"all", reduction, joined_top_bits<BinaryOp::And>},
      {"bitselect", {all_types(), {{Gen, {Gen, Gen, Gen}}}}, selected_bits},
      {"select",
       {all_types(), {{Gen, {Gen, Gen, Signed}}, {Gen, {Gen, Gen, Unsigned}}}},
       selected_lanes},
  };
}

}  // namespace clhunt::oracle
