#include "oracle/values/evaluate.hpp"

#include <cmath>

namespace clhunt::oracle {
namespace {

constexpr size_t kMostValuesTried = 24;
constexpr size_t kMostPointsTried = 256;

// The values of one operand that are tried.
struct Samples {
  std::array<double, kMostValuesTried + 4> values = {};
  size_t count = 0;
  bool skips_values = false;

  void add(double value) { values[count++] = value; }
  std::span<const double> all() const { return {values.data(), std::max<size_t>(count, 1)}; }
};

std::optional<Samples> sample(const Operand& operand, const FloatSet& set, Slope slope,
                              const FloatRules& rules) {
  const auto& [type, lane] = operand;
  Samples samples;
  if (lane.is_exact()) {
    samples.add(static_cast<double>(decode(type, lane.bits)));
  } else if (set.has_numbers()) {
    const uint64_t first = order_key(type, lane.bits);
    const uint64_t steps = order_key(type, lane.high) - first;
    samples.skips_values = steps >= (slope == Slope::Irregular ? kMostValuesTried : 2);
    if (samples.skips_values && slope == Slope::Irregular) return std::nullopt;
    samples.add(set.low);
    for (uint64_t i = 1; i < steps && !samples.skips_values; ++i) {
      samples.add(static_cast<double>(decode(type, from_order_key(type, first + i))));
    }
    samples.add(set.high);
  }
  if (is_integer(type)) return samples;
  const FloatSet loose = with_loose_zeros(type, set, rules);
  for (const double zero : {-0.0, 0.0}) {
    if (loose.has(zero) && (samples.skips_values || !set.has(zero))) samples.add(zero);
  }
  if (set.nan && !lane.is_exact()) {
    samples.add(kNan);
    samples.add(-kNan);
  }
  return samples;
}

// Functions that ignore a quiet NaN, such as fmax, need not ignore this one.
bool is_signalling_nan(const Operand& operand) {
  const auto& [type, lane] = operand;
  return is_floating(type) && lane.is_exact() && is_nan(type, lane.bits) &&
         (lane.bits >> (format_of(type).digits - 2) & 1) == 0;
}

std::optional<FloatSet> gather(const std::array<Samples, 3>& samples, Slope slope,
                               const PointFunction& function) {
  const auto& [xs, ys, zs] = samples;
  const bool skips = xs.skips_values || ys.skips_values || zs.skips_values;
  const size_t points = xs.all().size() * ys.all().size() * zs.all().size();
  if (points > kMostPointsTried) return std::nullopt;
  FloatSet results;
  for (const double x : xs.all()) {
    for (const double y : ys.all()) {
      for (const double z : zs.all()) results.add(function({x, y, z}, skips));
    }
  }
  if (skips && slope == Slope::Bounded && results.nan) return std::nullopt;
  return results;
}

}  // namespace

FloatSet with_neighbours(Scalar type, const FloatSet& results, double ulps,
                         const FloatRules& rules) {
  FloatSet widened = results;
  for (const double end : {results.low, results.high}) {
    if (std::isfinite(end)) widened.add(within_ulps(type, end, end, 2 * ulps, rules));
  }
  return widened;
}

Lane evaluate(Scalar result, std::span<const Operand> operands, Slope slope,
              const PointFunction& function, const Context& context) {
  Lane worst = {};
  for (const Operand& operand : operands) worst = worse(worst, operand.lane);
  if (worst.is_opaque()) return worst;

  const Lane unknown = Lane::unknown(Cause::InexactOperand, context.line);
  std::array<Samples, 3> samples;
  for (size_t i = 0; i < operands.size(); ++i) {
    const std::optional<FloatSet> set = float_set(operands[i].type, operands[i].lane);
    if (!set) return unknown;
    if (context.rules.finite_only && !set->is_finite()) {
      return result_lane(operands[i].type, *set, context);
    }
    const std::optional<Samples> chosen = sample(operands[i], *set, slope, context.rules);
    if (!chosen) return unknown;
    samples[i] = *chosen;
  }

  std::optional<FloatSet> results = gather(samples, slope, function);
  if (!results) return unknown;
  if (is_floating(result) && std::ranges::any_of(operands, is_signalling_nan)) results->add(kNan);
  Lane lane = result_lane(result, *results, context);
  for (const Operand& operand : operands) lane = open_like(operand.lane, lane);
  return lane;
}

}  // namespace clhunt::oracle
