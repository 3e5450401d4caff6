// The specification's "Geometric Functions", in interval arithmetic.
#include <cmath>

#include "oracle/builtins/pure/definition.hpp"
#include "oracle/values/regrouping.hpp"

namespace clhunt::oracle {
namespace {

struct Span {
  Real low = 0;
  Real high = 0;

  Real least_magnitude() const { return std::max({Real{0}, low, -high}); }
  Real magnitude() const { return std::max(-low, high); }
  Span operator+(const Span& other) const { return {low + other.low, high + other.high}; }
  Span operator-(const Span& other) const { return {low - other.high, high - other.low}; }
  Span operator*(const Span& other) const {
    const auto [least, most] =
        std::minmax({low * other.low, low * other.high, high * other.low, high * other.high});
    return {least, most};
  }
  // With zero, if some value is below `limit` and may be flushed.
  Span flushed_below(Real limit) const {
    if (least_magnitude() >= limit) return *this;
    return {std::min<Real>(low, 0), std::max<Real>(high, 0)};
  }
};
using Spans = std::vector<Span>;

constexpr double kIntervalError = 1.0 / 64;  // of a Real's arithmetic here, in a double's ULPs
constexpr double kRelaxedRootError = 8;      // ULPs, for a root and a reciprocal under unsafe math

Real flush_limit(const VectorCall& c) {
  const Scalar type = c.result.scalar;
  return c.context.rules.may_flush(type) ? format_of(type).min_normal : 0;
}

// The lanes of all arguments in a row; nothing unless all are finite numbers.
std::optional<Spans> finite_spans(const VectorCall& c, size_t lanes_each = 4) {
  Spans spans;
  for (const Value& argument : c.arguments) {
    for (const Lane& lane : argument.lanes().first(std::min(lanes_each, argument.lanes().size()))) {
      const std::optional<FloatSet> set = float_set(argument.scalar(), lane);
      if (!set || !set->is_finite()) return std::nullopt;
      spans.push_back(Span{set->low, set->high}.flushed_below(flush_limit(c)));
    }
  }
  return spans;
}

Value not_known(const VectorCall& c) {
  const Cause cause = c.context.rules.unsafe ? Cause::UnsafeMath : Cause::ImplementationDefined;
  Lane worst = Lane::unknown(cause, c.context.line);
  for (const Value& argument : c.arguments) {
    for (const Lane& lane : argument.lanes()) worst = worse(lane, worst);
  }
  return Value(c.result, worst);
}

// A sum of products that takes `operations` roundings, with the absolute bound of dot and cross.
Lane sum_of_products(const VectorCall& c, const Spans& factors, const Span& sum, int operations) {
  const Scalar type = c.result.scalar;
  const FloatFormat format = format_of(type);
  const Real largest = std::ranges::max(factors, {}, &Span::magnitude).magnitude();
  if (operations * largest * largest >= format.max) return not_known(c)[0];
  const Real epsilon = type == Scalar::Half ? 0x1p-10 : 0x1p-23;
  const Real underflow = std::max<Real>(flush_limit(c), format.min_denormal);
  const Real error = largest == 0 ? 0 : operations * (largest * largest * epsilon + underflow);
  return result_lane(type, enclosing(type, sum.low - error, sum.high + error), c.context);
}

Value dot_product(const VectorCall& c) {
  const std::optional<Spans> spans = finite_spans(c);
  if (!spans) return not_known(c);
  const int width = c.arguments[0].width();
  Span sum;
  for (int i = 0; i < width; ++i) sum = sum + (*spans)[i] * (*spans)[width + i];
  return Value(c.result, sum_of_products(c, *spans, sum, 2 * width - 1));
}

// Inlined, its terms may be regrouped with those around it.
Value regrouped_dot_product(const VectorCall& c) {
  const Scalar type = c.result.scalar;
  Lane sum = {};
  for (int i = 0; i < c.arguments[0].width(); ++i) {
    const Lane product = regrouped_product(type, c.arguments[0][i], c.arguments[1][i], c.context);
    sum = i == 0 ? product : regrouped_sum(type, sum, product, c.context);
  }
  return {type, either(type, sum, dot_product(c)[0], c.context.line)};
}

Value cross_product(const VectorCall& c) {
  const std::optional<Spans> spans = finite_spans(c, 3);
  if (!spans) return not_known(c);
  Value result(c.result, result_lane(c.result.scalar, FloatSet::zeros(), c.context));
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    const Span sum = (*spans)[j] * (*spans)[3 + k] - (*spans)[k] * (*spans)[3 + j];
    result[i] = sum_of_products(c, *spans, sum, 3);
  }
  return result;
}

enum class Squares : uint8_t {
  Guarded,  // computed without overflow or underflow
  Plain,    // the fast_ forms
};

// The vector whose length is taken: the argument, or the difference of the two.
std::optional<Spans> measured_vector(const VectorCall& c, Squares squares) {
  std::optional<Spans> spans = finite_spans(c);
  if (!spans) return std::nullopt;
  if (c.context.rules.unsafe) squares = Squares::Plain;
  const size_t width = c.arguments[0].lanes().size();
  const FloatFormat format = format_of(c.result.scalar);
  const Real limit = squares == Squares::Plain ? std::sqrt(format.min_normal) : flush_limit(c);
  Real sum = 0;
  for (size_t i = 0; i < width; ++i) {
    Span& span = (*spans)[i];
    if (c.arguments.size() == 2) span = span - (*spans)[width + i];
    span = span.flushed_below(limit);
    sum += span.magnitude() * span.magnitude();
  }
  spans->resize(width);
  const bool ordinary = sum == 0 || (sum > 0x1p24 * format.min_normal && sum < format.max / 2);
  if (squares == Squares::Plain && !ordinary) return std::nullopt;
  return spans;
}

Span norm_of(const Spans& vector) {
  Span sum;
  for (const Span& span : vector) {
    const Span size = {span.least_magnitude(), span.magnitude()};
    sum = sum + size * size;
  }
  return {std::sqrt(sum.low), std::sqrt(sum.high)};
}

Lane near_span(const VectorCall& c, const Span& span, double ulps_per_lane) {
  const Scalar type = c.result.scalar;
  const double ulps =
      c.ulps + ulps_per_lane * c.arguments[0].width() + kIntervalError +
      (c.context.rules.unsafe ? kRelaxedRootError + c.context.rules.native_ulps : 0);
  return result_lane(type, within_ulps(type, span.low, span.high, ulps, c.context.rules),
                     c.context);
}

Value length_within(const VectorCall& c, Squares squares, double ulps_per_lane) {
  const std::optional<Spans> vector = measured_vector(c, squares);
  return vector ? Value(c.result, near_span(c, norm_of(*vector), ulps_per_lane)) : not_known(c);
}

Value unit_vector(const VectorCall& c, Squares squares) {
  const std::optional<Spans> vector = measured_vector(c, squares);
  if (!vector) return not_known(c);
  const Span norm = norm_of(*vector);
  if (norm.high == 0) {
    return Value(c.result, result_lane(c.result.scalar, FloatSet::zeros(), c.context));
  }
  if (norm.low == 0) return not_known(c);
  Value result(c.result);
  for (int i = 0; i < result.width(); ++i) {
    result[i] = near_span(c, (*vector)[i] * Span{1 / norm.high, 1 / norm.low}, 1);
  }
  return result;
}

// A NaN spreads to all lanes; otherwise infinities become 1 and the other lanes 0.
Value normalized(const VectorCall& c) {
  const Scalar type = c.result.scalar;
  Value vector = c.arguments[0];
  const auto number = [&](const Lane& lane) { return decode_float(type, lane.bits); };
  if (!vector.is_exact() || c.context.rules.finite_only) return unit_vector(c, Squares::Guarded);
  if (std::ranges::any_of(vector.lanes(), [](double x) { return std::isnan(x); }, number)) {
    return Value(c.result, Lane::nan(type));
  }
  if (std::ranges::any_of(vector.lanes(), [](double x) { return std::isinf(x); }, number)) {
    for (Lane& lane : vector.lanes()) {
      const double x = number(lane);
      lane = Lane::exact(encode_float(type, std::copysign(std::isinf(x) ? 1 : 0, x)));
    }
  }
  return unit_vector({{&vector, 1}, c.result, c.ulps, c.context}, Squares::Guarded);
}

}  // namespace

// Each accuracy is the part of the bound that does not grow with the number of lanes.
std::vector<Definition> geometric_definitions() {
  using enum Slot;
  using enum Squares;
  using C = const VectorCall&;
  constexpr Accuracy absolute = {1, 1, 1};
  const std::vector<Scalar> all = floating_types();
  const std::vector<int> widths = {1, 2, 3, 4};
  const OverloadSet of_one = {all, {{Element, {Gen}}}, widths};
  const OverloadSet of_two = {all, {{Element, {Gen, Gen}}}, widths};
  const OverloadSet direction = {all, {{Gen, {Gen}}}, widths};
  const auto fast = [&](const OverloadSet& like) {
    return OverloadSet{{Scalar::Float}, like.forms, widths};
  };
  return {
      {.name = "dot",
       .overload_set = of_two,
       .meaning = dot_product,
       .accuracy = absolute,
       .regrouped_meaning = regrouped_dot_product},
      {"cross", {all, {{Gen, {Gen, Gen}}}, {3, 4}}, cross_product, absolute},
      {"length",
       of_one,
       [](C c) { return length_within(c, Guarded, c.result.scalar == Scalar::Double ? 1 : 0.5); },
       {0.25, 2.75, 5.5}},
      {"distance",
       of_two,
       [](C c) { return length_within(c, Guarded, 2); },
       {kIntervalError, 2.5, 5.5}},
      {"normalize", direction, normalized, {1, 2, 4.5}},
      {"fast_length", fast(of_one), [](C c) { return length_within(c, Plain, 1); }, {0, 8191.5}},
      {"fast_distance", fast(of_two), [](C c) { return length_within(c, Plain, 2); }, {0, 8191.5}},
      {"fast_normalize", fast(direction), [](C c) { return unit_vector(c, Plain); }, {0, 8192}},
  };
}

}  // namespace clhunt::oracle
