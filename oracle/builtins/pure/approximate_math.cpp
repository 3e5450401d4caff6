// The "Math Functions" that have an error bound, with their half_ and native_ forms.
#include <cmath>

#include "oracle/builtins/pure/reference.hpp"

namespace clhunt::oracle {
namespace {

int power_of_int(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
  return mpfr_pow_si(result, x, mpfr_get_si(n, rounding), rounding);
}

int root_of_int(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
  return mpfr_rootn_si(result, x, mpfr_get_si(n, rounding), rounding);
}

int log_abs_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, rounding);
}

// At the poles the specification asks for 0, while C and most devices give 1 or -1.
FloatSet sign_of_gamma(const RealCall& c) {
  if (c.x > 0 && std::isfinite(c.x)) return FloatSet::of(1);
  if (!std::isfinite(c.x) || std::floor(c.x) == c.x) return FloatSet::between(-1, 1);
  return FloatSet::of(std::fmod(std::floor(c.x), 2) == 0 ? 1 : -1);
}

FloatSet bounded_square_root(const RealCall& c) {
  if (c.x <= 0 || !std::isfinite(c.x)) return FloatSet::of(std::sqrt(c.x));
  if (c.type == Scalar::Double) return FloatSet::of(std::sqrt(c.x));
  const Real root = std::sqrt(Real{c.x});
  return within_ulps(c.type, root, root, c.ulps, c.rules);
}

FloatSet square_root(const RealCall& c) {
  if (c.type != Scalar::Float || !c.rules.rounded_divide_sqrt) return bounded_square_root(c);
  return FloatSet::of(std::sqrt(static_cast<float>(c.x)));
}

// MPFR gives +infinity for -0.
FloatSet inverse_square_root(const RealCall& c) {
  return c.x == 0 ? FloatSet::of(std::copysign(kInfinity, c.x)) : near<mpfr_rec_sqrt>(c);
}

FloatSet any_power(const RealCall& c) { return c.x == 1 ? FloatSet::of(1) : near2<mpfr_pow>(c); }

FloatSet positive_power(const RealCall& c) {
  const bool indeterminate =
      (c.y == 0 && (c.x == 0 || std::isinf(c.x))) || (c.x == 1 && std::isinf(c.y));
  if (!(c.x >= 0) || std::isnan(c.y) || indeterminate) return FloatSet::of(kNan);
  const bool is_listed = c.x == 0 || (std::isfinite(c.x) && std::isfinite(c.y));
  if (!is_listed) return FloatSet::anything();
  return any_power({c.type, std::fabs(c.x), c.y, 0, c.ulps, c.rules});
}

// Of an infinity, "Edge Case Behavior" lists only the zeroth power and the roots that are NaN.
template <BinaryReference Function>
FloatSet whole_power(const RealCall& c) {
  const FloatSet result = approximate(c, Function);
  return std::isinf(c.x) && c.y != 0 && !result.nan ? FloatSet::anything() : result;
}

FloatSet loose_quotient(const RealCall& c) { return quotient(c.type, c.x, c.y, c.ulps, c.rules); }
FloatSet loose_reciprocal(const RealCall& c) { return quotient(c.type, 1, c.x, c.ulps, c.rules); }

// The bound for float and double, and the one for half.
constexpr Accuracy bound(double ulps, double half_ulps = 2) { return {half_ulps, ulps, ulps}; }

Definition half_form(std::string_view name, const OverloadSet& like, RealMeaning meaning,
                     Slope slope = Slope::Irregular, Domain domain = Domain::Total) {
  return {.name = name,
          .overload_set = {{Scalar::Float}, like.forms},
          .meaning = meaning,
          .accuracy = bound(8192),
          .slope = slope,
          .domain = domain,
          .always_may_flush = true};
}

Definition native_form(std::string_view name, const OverloadSet& like) {
  return {name,
          {{Scalar::Float}, like.forms},
          [](const RealCall&) { return FloatSet::anything(); },
          bound(kUnbounded)};
}

}  // namespace

std::vector<Definition> approximate_math_definitions() {
  using enum Slot;
  using enum Slope;
  constexpr Prescribed free_at_zero = Prescribed::AtInfinities;
  const std::vector<Scalar> all = floating_types();
  const OverloadSet one = {all, {{Gen, {Gen}}}};
  const OverloadSet two = {all, {{Gen, {Gen, Gen}}}};
  const OverloadSet with_int = {all, {{Gen, {Gen, Ints}}}};
  return {
      {"acos", one, near<mpfr_acos>, bound(4), Bounded},
      {"acosh", one, near<mpfr_acosh>, bound(4), Bounded},
      {"acospi", one, near<mpfr_acospi, free_at_zero>, bound(5), Bounded},
      {"asin", one, near<mpfr_asin>, bound(4), Bounded},
      {"asinh", one, near<mpfr_asinh>, bound(4), Monotonic},
      {"asinpi", one, near<mpfr_asinpi>, bound(5), Bounded},
      {"atan", one, near<mpfr_atan>, bound(5), Monotonic},
      {"atan2", two, near2<mpfr_atan2>, bound(6)},
      {"atan2pi", two, near2<mpfr_atan2pi>, bound(6)},
      {"atanh", one, near<mpfr_atanh>, bound(5), Bounded},
      {"atanpi", one, near<mpfr_atanpi>, bound(5), Monotonic},
      {"cbrt", one, near<mpfr_cbrt>, bound(2), Monotonic},
      {"cos", one, near<mpfr_cos>, bound(4)},
      {"cosh", one, near<mpfr_cosh>, bound(4), Monotonic},
      {"cospi", one, near<mpfr_cospi>, bound(4)},
      {"erf", one, near<mpfr_erf>, bound(16, 4), Monotonic},
      {"erfc", one, near<mpfr_erfc, free_at_zero>, bound(16, 4), Monotonic},
      {"exp", one, near<mpfr_exp>, bound(3), Monotonic},
      {"exp10", one, near<mpfr_exp10, free_at_zero>, bound(3), Monotonic},
      {"exp2", one, near<mpfr_exp2>, bound(3), Monotonic},
      {"expm1", one, near<mpfr_expm1>, bound(3), Monotonic},
      {"hypot", two, near2<mpfr_hypot>, bound(4), Monotonic},
      {"lgamma", one, near<log_abs_gamma>, bound(kUnbounded, kUnbounded)},
      {.name = "lgamma_r",
       .overload_set = {all, {{Gen, {Gen}, Ints}}},
       .meaning = near<log_abs_gamma>,
       .accuracy = bound(kUnbounded, kUnbounded),
       .second_meaning = sign_of_gamma},
      {"log", one, near<mpfr_log>, bound(3), Bounded},
      {"log10", one, near<mpfr_log10>, bound(3), Bounded},
      {"log1p", one, near<mpfr_log1p>, bound(2), Bounded},
      {"log2", one, near<mpfr_log2>, bound(3), Bounded},
      {"pow", two, any_power, bound(16, 4)},
      {"pown", with_int, whole_power<power_of_int>, bound(16, 4)},
      {"powr", two, positive_power, bound(16, 4), Bounded},
      {"rootn", with_int, whole_power<root_of_int>, bound(16, 4)},
      {"rsqrt", one, inverse_square_root, bound(2, 1), Bounded},
      {"sin", one, near<mpfr_sin>, bound(4)},
      {.name = "sincos",
       .overload_set = {all, {{Gen, {Gen}, Gen}}},
       .meaning = near<mpfr_sin>,
       .accuracy = bound(4),
       .second_meaning = near<mpfr_cos>},
      {"sinh", one, near<mpfr_sinh>, bound(4), Monotonic},
      {"sinpi", one, near<mpfr_sinpi>, bound(4)},
      {"sqrt", one, square_root, {1.5, 3, 0}, Monotonic},
      {"tan", one, near<mpfr_tan>, bound(5, 2.5)},
      {"tanh", one, near<mpfr_tanh>, bound(5), Monotonic},
      {"tanpi", one, near<mpfr_tanpi>, bound(6)},
      {"tgamma", one, near<mpfr_gamma>, bound(16, 4)},

      half_form("half_cos", one, near<mpfr_cos>, Irregular, Domain::ReducedAngle),
      half_form("half_divide", two, loose_quotient, Monotonic),
      half_form("half_exp", one, near<mpfr_exp>, Monotonic),
      half_form("half_exp10", one, near<mpfr_exp10, free_at_zero>, Monotonic),
      half_form("half_exp2", one, near<mpfr_exp2>, Monotonic),
      half_form("half_log", one, near<mpfr_log>, Bounded),
      half_form("half_log10", one, near<mpfr_log10>, Bounded),
      half_form("half_log2", one, near<mpfr_log2>, Bounded),
      half_form("half_powr", two, positive_power, Bounded),
      half_form("half_recip", one, loose_reciprocal, Monotonic),
      half_form("half_rsqrt", one, inverse_square_root, Bounded),
      half_form("half_sin", one, near<mpfr_sin>, Irregular, Domain::ReducedAngle),
      half_form("half_sqrt", one, bounded_square_root, Monotonic),
      half_form("half_tan", one, near<mpfr_tan>, Irregular, Domain::ReducedAngle),

      native_form("native_cos", one),
      native_form("native_divide", two),
      native_form("native_exp", one),
      native_form("native_exp10", one),
      native_form("native_exp2", one),
      native_form("native_log", one),
      native_form("native_log10", one),
      native_form("native_log2", one),
      native_form("native_powr", two),
      native_form("native_recip", one),
      native_form("native_rsqrt", one),
      native_form("native_sin", one),
      native_form("native_sqrt", one),
      native_form("native_tan", one),
  };
}

}  // namespace clhunt::oracle
