#include "oracle/values/convert.hpp"

#include <cmath>

#include "oracle/values/evaluate.hpp"
#include "oracle/values/integer_bounds.hpp"
#include "oracle/values/regrouping.hpp"
#include "testcase/enum_names.hpp"

namespace clhunt::oracle {
namespace {

constexpr EnumNames<Rounding, 5> kRoundingSuffixes = {{"", "_rte", "_rtz", "_rtp", "_rtn"}};

struct RealBounds {
  Real low;
  Real high;
};

RealBounds limits_of(Scalar integer) {
  return {decode(integer, from_order_key(integer, 0)),
          decode(integer, from_order_key(integer, bit_mask(integer)))};
}

RealBounds integer_bounds(Scalar type, const Lane& lane) {
  return {decode(type, lane.bits), decode(type, lane.is_exact() ? lane.bits : lane.high)};
}

Lane saturated(Scalar to, const RealBounds& value) {
  const auto [min, max] = limits_of(to);
  return Lane::range(to, encode(to, std::clamp(value.low, min, max)),
                     encode(to, std::clamp(value.high, min, max)));
}

bool fits_in(Scalar to, const RealBounds& value) {
  const auto [min, max] = limits_of(to);
  return min <= value.low && value.high <= max;
}

Lane integer_to_integer(Scalar from, Scalar to, const Lane& lane, bool saturate,
                        const Context& context) {
  if (lane.is_exact() && !saturate) return cast(from, to, lane, context);
  Bounds value = bounds_of(from, lane);
  if (const auto [min, max] = bounds_of(to); saturate) {
    value = {std::clamp(value.low, min, max), std::clamp(value.high, min, max)};
  }
  return within(to, value, lane, context.line);
}

Lane float_to_integer(Scalar from, Scalar to, const Lane& lane, ConversionMode mode,
                      const Context& context) {
  const FloatSet set = with_loose_zeros(from, *float_set(from, lane), context.rules);
  if (context.rules.finite_only && !set.is_finite()) return result_lane(from, set, context);
  const Lane out_of_range = Lane::unspecified(Cause::ConversionOutOfRange, context.line);
  if (set.nan && mode.saturate && !context.rules.nan_saturates_to_zero) {
    return Lane::unknown(Cause::ImplementationDefined, context.line);
  }
  if (!set.has_numbers()) return mode.saturate ? Lane::exact(0) : out_of_range;

  const Rounding rounding =
      mode.rounding == Rounding::Default ? Rounding::TowardZero : mode.rounding;
  const RealBounds whole = {round_to_whole(set.low, rounding), round_to_whole(set.high, rounding)};
  if (mode.saturate) {
    const Lane numbers = saturated(to, whole);
    return set.nan ? either(to, numbers, Lane::exact(0), context.line) : numbers;
  }
  if (!set.nan && fits_in(to, whole)) return saturated(to, whole);
  const auto [min, max] = limits_of(to);
  if (whole.low > max || whole.high < min) return out_of_range;
  return Lane::unknown(Cause::InexactOperand, context.line);
}

FloatSet converted(Scalar to, Real value, Rounding rounding, const FloatRules& rules) {
  // Unsafe math may drop the rounding from a conversion there and back.
  if (rules.unsafe) {
    return rounded(to, value, Rounding::Down, rules).add(round_to(to, value, Rounding::Up));
  }
  if (rounding != Rounding::Default) return rounded(to, value, rounding, rules);
  FloatSet set = rounded(to, value, Rounding::NearestEven, rules);
  if (to == Scalar::Half && rules.half_may_truncate) {
    set.add(round_to(to, value, Rounding::TowardZero));
  }
  return set;
}

Lane to_floating(Scalar from, Scalar to, const Lane& lane, Rounding rounding,
                 const Context& context) {
  const auto convert_number = [&](Real value) {
    return converted(to, value, rounding, context.rules);
  };
  if (is_integer(from)) {
    const auto [low, high] = integer_bounds(from, lane);
    FloatSet set = convert_number(low);
    if (high != low) set.add(convert_number(high));
    return result_lane(to, set, context);
  }
  const std::array operands = {Operand{from, lane}};
  const auto at_point = [&](const Point& p, bool) { return convert_number(p[0]); };
  return with_terms_of(lane, to, evaluate(to, operands, Slope::Monotonic, at_point, context));
}

Context keeping_half_denormals(Context context) {
  context.rules.half_may_flush = context.rules.is_embedded;
  return context;
}

}  // namespace

std::string suffix_of(ConversionMode mode) {
  return std::string(mode.saturate ? "_sat" : "").append(kRoundingSuffixes.name(mode.rounding));
}

std::optional<ConversionMode> parse_conversion_suffix(std::string_view suffix) {
  const bool saturate = suffix.starts_with("_sat");
  const std::optional<Rounding> rounding = kRoundingSuffixes.parse(suffix.substr(saturate ? 4 : 0));
  if (!rounding) return std::nullopt;
  return ConversionMode{*rounding, saturate};
}

std::optional<Conversion> parse_conversion(std::string_view function) {
  constexpr std::string_view prefix = "convert_";
  if (!function.starts_with(prefix)) return std::nullopt;
  function.remove_prefix(prefix.size());
  const size_t type_end = std::min(function.find('_'), function.size());
  const std::optional<NumericType> target = parse_numeric_type(function.substr(0, type_end));
  const std::optional<ConversionMode> mode = parse_conversion_suffix(function.substr(type_end));
  if (!target || !mode || (mode->saturate && is_floating(target->scalar))) return std::nullopt;
  return Conversion{*target, *mode};
}

Lane convert(Scalar from, Scalar to, const Lane& lane, ConversionMode mode,
             const Context& context) {
  if (is_integer(from) && is_integer(to)) {
    return integer_to_integer(from, to, lane, mode.saturate, context);
  }
  if (!lane.is_exact() && (lane.is_opaque() || lane.measure != from)) {
    return opaque(lane, context.line);
  }
  if (is_floating(to)) return open_like(lane, to_floating(from, to, lane, mode.rounding, context));
  return open_like(lane, float_to_integer(from, to, lane, mode, context));
}

Value convert(const Value& value, Scalar to, ConversionMode mode, const Context& context) {
  Value result({to, value.width()});
  for (int i = 0; i < value.width(); ++i) {
    result[i] = convert(value.scalar(), to, value[i], mode, context);
  }
  return result;
}

Lane load_half(const Lane& half, const Context& context) {
  return convert(Scalar::Half, Scalar::Float, half, {}, keeping_half_denormals(context));
}

Lane store_half(Scalar from, const Lane& lane, Rounding rounding, const Context& context) {
  const ConversionMode mode = {rounding == Rounding::Default ? Rounding::NearestEven : rounding};
  return convert(from, Scalar::Half, lane, mode, keeping_half_denormals(context));
}

}  // namespace clhunt::oracle
