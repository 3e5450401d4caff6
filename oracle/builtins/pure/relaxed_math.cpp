// The specification's table of accuracy under -cl-unsafe-math-optimizations. Where it lets a
// function be derived from others, the error here also covers that formula.
#include <cmath>
#include <numbers>

#include "oracle/builtins/pure/definition.hpp"
#include "oracle/values/regrouping.hpp"

namespace clhunt::oracle {
namespace {

using Use = const RelaxedCall&;

constexpr double kLogError = 0x1p-21;
constexpr double kSineError = 0x1p-11;
constexpr double kDerivedError = 0x1p-19;  // of a log or exp near 1, after a cancellation
constexpr double kLargestExponent = 88;

// The table has only float, so a double is allowed a float's error.
double float_ulps(Use c, double count) { return count * 0x1p-23 * std::fabs(c.result); }
double inside(bool domain, double error) { return domain ? error : kUnbounded; }

double coarse(Use c) { return float_ulps(c, 8200); }
double coarse_near_one(Use c) { return coarse(c) + kDerivedError; }
double exponential(Use c) { return float_ulps(c, 4 + 2 * std::fabs(c.x)); }
double logarithmic(Use c) { return float_ulps(c, 4) + kLogError; }
double hyperbolic(Use c) { return inside(std::fabs(c.x) <= kLargestExponent, coarse_near_one(c)); }
double wave(Use c) { return inside(std::fabs(c.x) <= std::numbers::pi, kSineError); }
double wave_in_half_turns(Use c) { return inside(std::fabs(c.x) <= 1, kSineError); }

double angle(Use c) {
  const auto is_ordinary = [](double x) { return std::fabs(std::logb(x)) < 62; };
  return inside(is_ordinary(c.x) && is_ordinary(c.y), coarse(c));
}

// exp2(y * log2(x)) multiplies the logarithm's error by y.
double power(Use c) {
  return inside((c.x != 0 || c.y > 0) && std::fabs(c.y) <= 0x1p12,
                coarse(c) + 2 * kLogError * std::fabs(c.y * c.result));
}

// sin(x) * (1 / cos(x))
double tangent(Use c, double x) {
  const double divisor = std::fabs(std::cos(x)) - 2 * kSineError;
  return inside(std::fabs(x) <= std::numbers::pi && divisor > 2 * kSineError,
                coarse(c) + kSineError * (1 + std::fabs(c.result)) / divisor);
}

// log(x + sqrt(x * x + 1)) cancels for a negative x.
double inverse_sinh(Use c) {
  const double cancelled = c.x < 0 ? 4 * kDerivedError * c.x * c.x : 0;
  return inside(-0x1p6 < c.x && c.x < 0x1p60, coarse_near_one(c) + cancelled);
}

struct RelaxedRow {
  std::string_view name;
  RelaxedError error;
};

constexpr auto kRelaxedRows = std::to_array<RelaxedRow>({
    {"acos", coarse},
    {"acosh", [](Use c) { return inside(c.x < 0x1p60, coarse(c) + 2 * kSineError); }},
    {"acospi", coarse},
    {"asin", coarse},
    {"asinh", inverse_sinh},
    {"asinpi", coarse},
    {"atan", coarse},
    {"atan2", angle},
    {"atan2pi", angle},
    {"atanh", coarse_near_one},
    {"atanpi", coarse},
    {"cbrt", coarse},
    {"cos", wave},
    {"cosh", hyperbolic},
    {"cospi", wave_in_half_turns},
    {"exp", exponential},
    {"exp10", coarse},
    {"exp2", exponential},
    {"expm1", coarse_near_one},
    {"log", logarithmic},
    {"log10", logarithmic},
    {"log1p", coarse_near_one},
    {"log2", logarithmic},
    {"pow", power},
    {"pown", power},
    {"powr", power},
    {"rootn", [](Use c) { return inside(c.x != 0 || c.y > 0, coarse(c)); }},
    {"sin", wave},
    {"sincos", wave},
    {"sinh", hyperbolic},
    {"sinpi", wave_in_half_turns},
    {"sqrt", [](Use c) { return float_ulps(c, 4); }},
    {"tan", [](Use c) { return tangent(c, c.x); }},
    {"tanh", hyperbolic},
    {"tanpi", [](Use c) { return tangent(c, c.x * std::numbers::pi); }},
});

}  // namespace

RelaxedError relaxed_error_of(std::string_view name) {
  const auto* row = std::ranges::find(kRelaxedRows, name, &RelaxedRow::name);
  return row == kRelaxedRows.end() ? nullptr : row->error;
}

FloatSet relaxed(const Definition& row, const RealCall& call, const FloatSet& strict) {
  // A remainder that is worked out from an inexact quotient may be off by the whole divisor.
  const bool is_remainder = row.name == "fmod" || row.name.starts_with("rem");
  if (is_remainder && call.rules.native_ulps != 0) return FloatSet::anything();
  if (row.relaxed_error == nullptr && call.ulps == 0) return strict;
  if (!strict.is_finite() && call.rules.finite_only) return strict;
  if (!strict.is_finite() || call.type == Scalar::Half) return FloatSet::anything();
  const RelaxedCall use = {call.x, call.y, std::max(-strict.low, strict.high)};
  // The embedded profile allows up to 4 ULPs wherever the full one allows fewer.
  const Real error =
      row.relaxed_error != nullptr ? row.relaxed_error(use) : 8 * ulp(call.type, use.result);
  if (error == kUnbounded) return FloatSet::anything();
  const Real loose = error + float_ulps(use, call.rules.native_ulps);
  return enclosing(call.type, strict.low - loose, strict.high + loose);
}

Value regrouped_multiply_add(const VectorCall& c) {
  const Scalar type = c.result.scalar;
  Value result(c.result);
  for (int i = 0; i < result.width(); ++i) {
    const Lane product = regrouped_product(type, c.arguments[0][i], c.arguments[1][i], c.context);
    result[i] = regrouped_sum(type, product, c.arguments[2][i], c.context);
  }
  return result;
}

}  // namespace clhunt::oracle
