// The specification's "Common Functions".
#include <cmath>
#include <numbers>

#include "oracle/builtins/pure/definition.hpp"

namespace clhunt::oracle {
namespace {

FloatSet clamped(const RealCall& c) {
  const FloatSet raised = greatest_of(c.x, c.y);
  if (raised.nan) return FloatSet::of(c.z);
  return least_of(raised.low, c.z).add(least_of(raised.high, c.z));
}

FloatSet rescaled_angle(const RealCall& c, Real factor) {
  if (!std::isfinite(c.x)) return FloatSet::of(c.x);
  const Real angle = c.x * factor;
  constexpr double error_of_angle = 1.0 / 256;  // in a double's ULPs
  return within_ulps(c.type, angle, angle, c.ulps + error_of_angle, c.rules);
}

// No float can meet the absolute bound of 1e-3 for large values, so it grows with them.
FloatSet linear_blend(const RealCall& c) {
  const double scale = std::max({1.0, std::fabs(c.x), std::fabs(c.y)});
  const bool finite = std::isfinite(c.x + c.y) && scale < format_of(c.type).max / 4;
  if (c.ulps == kUnbounded || !finite) return FloatSet::anything();
  const Real blend = c.x + (Real{c.y} - c.x) * c.z;
  return enclosing(c.type, blend - 1e-3 * scale, blend + 1e-3 * scale);
}

FloatSet hermite_step(const RealCall& c) {
  const FloatFormat format = format_of(c.type);
  const double span = c.y - c.x;
  const double offset = c.z - c.x;
  // The defining formula itself overflows, or loses a flushed difference, outside these.
  const bool ordinary =
      span > 0x1p24 * format.min_normal && span < format.max && std::fabs(offset) < format.max;
  if (c.ulps == kUnbounded || !ordinary) return FloatSet::anything();
  const double t = std::clamp(offset / span, 0.0, 1.0);
  const double step = t * t * (3 - 2 * t);
  return enclosing(c.type, step - 1e-5, step + 1e-5);
}

FloatSet signum(const RealCall& c) {
  if (std::isnan(c.x)) return FloatSet::zeros();
  return FloatSet::of(c.x == 0 ? c.x : std::copysign(1.0, c.x));
}

}  // namespace

std::vector<Definition> common_definitions() {
  using enum Slot;
  using enum Slope;
  using C = const RealCall&;
  constexpr Real pi = std::numbers::pi_v<Real>;
  constexpr Accuracy absolute_for_float = {kUnbounded, 1, kUnbounded};
  const std::vector<Scalar> all = floating_types();
  const OverloadSet one = {all, {{Gen, {Gen}}}};
  const OverloadSet limited = {all, {{Gen, {Gen, Gen}}, {Gen, {Gen, Element}}}};
  const OverloadSet bounded = {all, {{Gen, {Gen, Gen, Gen}}, {Gen, {Gen, Element, Element}}}};
  const OverloadSet weighted = {all, {{Gen, {Gen, Gen, Gen}}, {Gen, {Gen, Gen, Element}}}};
  const OverloadSet one_edge = {all, {{Gen, {Gen, Gen}}, {Gen, {Element, Gen}}}};
  const OverloadSet two_edges = {all, {{Gen, {Gen, Gen, Gen}}, {Gen, {Element, Element, Gen}}}};
  return {
      {"clamp", bounded, clamped, {}, Limiting, Domain::OrderedBounds},
      {"max", limited, [](C c) { return greatest_of(c.x, c.y); }, {}, Limiting, Domain::Finite},
      {"min", limited, [](C c) { return least_of(c.x, c.y); }, {}, Limiting, Domain::Finite},
      {"degrees", one, [](C c) { return rescaled_angle(c, 180 / pi); }, {2, 2, 2}, Monotonic},
      {"radians", one, [](C c) { return rescaled_angle(c, pi / 180); }, {2, 2, 2}, Monotonic},
      {"mix", weighted, linear_blend, absolute_for_float, Irregular, Domain::UnitWeight},
      {"step", one_edge, [](C c) { return FloatSet::of(c.y < c.x ? 0 : 1); }, {}, Monotonic},
      {"smoothstep", two_edges, hermite_step, absolute_for_float, Monotonic, Domain::OrderedEdges},
      {"sign", one, signum, {}, Monotonic},
  };
}

}  // namespace clhunt::oracle
