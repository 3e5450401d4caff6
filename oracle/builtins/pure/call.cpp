// Applies a row of the table to Values: lane by lane, within the domain, under the float rules.
#include <fmt/core.h>

#include <cmath>

#include "oracle/builtins/pure/definition.hpp"
#include "oracle/values/operators.hpp"
#include "oracle/values/regrouping.hpp"

namespace clhunt::oracle {
namespace {

bool integers_in_domain(Domain domain, const IntegerCall& call) {
  if (domain == Domain::OrderedBounds) return call.y <= call.z;
  if (domain != Domain::Factors24) return true;
  const Wide least = is_unsigned(call.type) ? 0 : -(1 << 23);
  const auto fits = [&](Wide factor) { return least <= factor && factor < least + (1 << 24); };
  return fits(call.x) && fits(call.y);
}

// The bounds of a monotonic function's results are among those at the corners of its arguments'.
Lane bounded_integer_lane(const Definition& row, Scalar type,
                          const std::array<Bounds, 3>& arguments, const Lane& origin, int line) {
  const auto& [xs, ys, zs] = arguments;
  std::vector<Wide> results;
  for (const Wide x : {xs.low, xs.high}) {
    for (const Wide y : {ys.low, ys.high}) {
      for (const Wide z : {zs.low, zs.high}) {
        if (!integers_in_domain(row.domain, {type, x, y, z})) return opaque(origin, line);
        results.push_back(std::get<IntegerMeaning>(row.meaning)({type, x, y, z}));
      }
    }
  }
  return within(type, {std::ranges::min(results), std::ranges::max(results)}, origin, line);
}

Lane integer_lane(const Definition& row, Scalar result, std::span<const Value> arguments,
                  size_t index, int line) {
  std::array<Bounds, 3> values = {};
  Lane worst = {};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Lane& lane = arguments[i].broadcast(index);
    worst = worse(worst, lane);
    values[i] = bounds_of(arguments[i].scalar(), lane);
  }
  if (!worst.is_exact()) {
    return row.slope == Slope::Monotonic ? bounded_integer_lane(row, result, values, worst, line)
                                         : opaque(worst, line);
  }
  const IntegerCall call = {arguments[0].scalar(), values[0].low, values[1].low, values[2].low};
  if (!integers_in_domain(row.domain, call)) return Lane::unspecified(Cause::OutsideDomain, line);

  const Wide value = std::get<IntegerMeaning>(row.meaning)(call);
  // Devices wrap here, but the specification does not say that they must.
  const bool may_overflow =
      row.domain == Domain::Factors24 || row.domain == Domain::NoSignedOverflow;
  if (may_overflow && is_signed_integer(result) && !bounds_of(result).contains({value, value})) {
    return Lane::unknown(Cause::ImplementationDefined, line);
  }
  return Lane::exact(static_cast<uint64_t>(value) & bit_mask(result));
}

bool reals_in_domain(Domain domain, const Point& point) {
  const auto [x, y, z] = point;
  switch (domain) {
    case Domain::Finite: return std::isfinite(x) && std::isfinite(y);
    case Domain::OrderedBounds: return !(y > z);
    case Domain::OrderedEdges: return x < y && !std::isnan(z);
    case Domain::UnitWeight: return 0 <= z && z <= 1;
    case Domain::ReducedAngle: return !std::isfinite(x) || std::fabs(x) <= 0x1p16;
    default: return true;
  }
}

// An open value as the range of all that the function may be given.
Lane as_widest_range(const Definition& row, Scalar type, const Lane& lane,
                     const FloatRules& rules) {
  if (lane.kind != Lane::Kind::Unknown || lane.cause == Cause::PerhapsIndeterminate) return lane;
  const bool is_finite = rules.finite_only || row.domain == Domain::Finite;
  const double most = is_finite ? format_of(type).max : kInfinity;
  return open_like(
      lane, Lane::range(type, encode_float(type, -most), encode_float(type, most), !is_finite));
}

Lane real_lane(const Definition& row, RealMeaning meaning, Scalar result,
               std::span<const Value> arguments, size_t index, const Context& context) {
  std::array<Operand, 3> storage = {};
  for (size_t i = 0; i < arguments.size(); ++i) {
    storage[i] = {arguments[i].scalar(), arguments[i].broadcast(index)};
    if (row.slope == Slope::Limiting && (i == 0 || row.domain != Domain::OrderedBounds)) {
      storage[i].lane = as_widest_range(row, storage[i].type, storage[i].lane, context.rules);
    }
  }
  const std::span operands(storage.data(), arguments.size());
  const Scalar type = operands[0].type;
  const double ulps = row.accuracy.ulps(type);

  bool some_in_domain = false;
  bool some_tried = false;
  const auto at_point = [&](const Point& p, bool at_range_end) {
    some_tried = true;
    if (!reals_in_domain(row.domain, p)) return FloatSet::anything();
    some_in_domain = true;
    const RealCall call = {type, p[0], p[1], p[2], ulps, context.rules};
    FloatSet set = meaning(call);
    if (at_range_end && ulps != 0 && ulps != kUnbounded) {
      set = with_neighbours(type, set, ulps, context.rules);
    }
    return context.rules.unsafe && is_floating(result) ? relaxed(row, call, set) : set;
  };
  Lane lane = evaluate(result, operands, row.slope, at_point, context);

  if (some_tried && !some_in_domain) return Lane::unspecified(Cause::OutsideDomain, context.line);
  if (lane.cause == Cause::ImplementationDefined && ulps == kUnbounded) {
    return Lane::unknown(Cause::NoAccuracyBound, context.line);
  }
  if (lane.is_opaque()) {
    for (const Operand& operand : operands)
      lane = operand.lane.is_open() ? worse(opaque(operand.lane, 0), lane) : lane;
  }
  if (ulps != 0) return lane;
  for (const Operand& operand : operands) lane = with_terms_of(operand.lane, result, lane);
  return lane;
}

Lane truth_lane(NumericType result, const Lane& lane, int line) {
  if (!lane.is_exact()) return opaque(lane, line);
  return result.width == 1 ? lane : as_mask(result.scalar, lane);
}

}  // namespace

CallResult call(const Builtin& builtin, std::span<const Value> arguments, const Context& context) {
  const Definition& row = *builtin.definition;
  const Form& form = row.overload_set.forms.front();
  if (arguments.size() != form.parameters.size()) {
    throw std::invalid_argument(fmt::format("{} takes {} arguments, not {}", row.name,
                                            form.parameters.size(), arguments.size()));
  }
  const NumericType generic = {arguments[0].scalar(),
                               std::ranges::max_element(arguments, {}, &Value::width)->width()};
  const NumericType type = type_of(form.result, generic, arguments.back().width());
  Context local = context;
  local.rules.float_may_flush |= row.always_may_flush;

  CallResult result = {Value(type), std::nullopt};
  const VectorCall whole_call = {arguments, type, row.accuracy.ulps(generic.scalar), local};
  if (local.rules.unsafe && row.regrouped_meaning != nullptr && whole_call.ulps != kUnbounded) {
    result.value = row.regrouped_meaning(whole_call);
  } else if (const auto* whole = std::get_if<VectorMeaning>(&row.meaning)) {
    result.value = (*whole)(whole_call);
  } else {
    const auto* real = std::get_if<RealMeaning>(&row.meaning);
    for (int i = 0; i < type.width; ++i) {
      result.value[i] = real != nullptr ? real_lane(row, *real, type.scalar, arguments, i, local)
                                        : integer_lane(row, type.scalar, arguments, i, local.line);
    }
  }
  if (form.result == Slot::Truth) {
    for (Lane& lane : result.value.lanes()) lane = truth_lane(type, lane, local.line);
  }
  if (form.second_result) {
    Value& second = result.second.emplace(type_of(*form.second_result, generic, 0));
    for (int i = 0; i < second.width(); ++i) {
      second[i] = real_lane(row, row.second_meaning, second.scalar(), arguments, i, local);
    }
  }
  return result;
}

}  // namespace clhunt::oracle
