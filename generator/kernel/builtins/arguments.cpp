#include "generator/kernel/builtins/arguments.hpp"

#include <bitset>

#include "generator/kernel/builtins/edge_values.hpp"

namespace clhunt::generator {
namespace {

using oracle::Domain;
using LaneSet = std::bitset<16>;

constexpr int kMostRedraws = 40;

// The loosest rules, so that the arguments suit every device.
constexpr oracle::Context kAnyDevice = {};

// Where the functions that sum or blend have a useful error bound.
bool wants_ordinary_values(const oracle::Builtin& builtin) {
  return builtin.family == oracle::Family::Geometric || builtin.domain == Domain::UnitWeight ||
         builtin.domain == Domain::OrderedEdges;
}

uint64_t draw_lane(Random& random, const Probe& probe, size_t position, Scalar type) {
  if (probe.builtin == nullptr) return edge_value(random, type);
  const oracle::Builtin& builtin = *probe.builtin;
  if (builtin.domain == Domain::Factors24 && position < 2) {
    const uint64_t bits = edge_value(random, type);
    const int shift = random.one_of({8, 8, 18});
    return is_unsigned(type) ? bits >> shift : (sign_extend(type, bits) >> shift) & bit_mask(type);
  }
  if (builtin.domain == Domain::UnitWeight && position == 2) {
    return encode_float(type, random.between(0, 16) / 16.0);
  }
  if (is_floating(type) && wants_ordinary_values(builtin) && random.chance(85)) {
    return ordinary_value(random, type);
  }
  if (builtin.family == oracle::Family::Math && type == Scalar::Int && random.chance(70)) {
    const int bound = random.one_of({4, 4, 30, 160, 1100});  // an exponent
    return static_cast<uint64_t>(random.between(-bound, bound)) & bit_mask(type);
  }
  return edge_value(random, type);
}

// The lanes whose arguments are outside the domain.
LaneSet invalid_lanes(const Probe& probe, const oracle::Overload& overload,
                      const CallArguments& arguments) {
  oracle::Value result;
  bool may_be_open = false;
  if (probe.kind == Probe::Kind::Conversion) {
    result = convert(arguments[0], overload.result.scalar, probe.mode, kAnyDevice);
  } else if (probe.builtin != nullptr && probe.builtin->domain != Domain::Total) {
    result = call(*probe.builtin, arguments, kAnyDevice).value;
    may_be_open = precision(*probe.builtin, result.scalar()) == oracle::Precision::Unbounded;
  }
  LaneSet invalid;
  for (int i = 0; i < result.width(); ++i) {
    invalid[i] = may_be_open ? result[i].is_indeterminate() : result[i].is_opaque();
  }
  return invalid;
}

// Every domain holds (0, 1, 1).
CallArguments trivial_arguments(const oracle::Overload& overload) {
  CallArguments arguments;
  for (const NumericType type : overload.parameters) {
    const uint64_t one = is_floating(type.scalar) ? encode_float(type.scalar, 1) : 1;
    arguments.emplace_back(type, oracle::Lane::exact(arguments.empty() ? 0 : one));
  }
  return arguments;
}

// Equal arguments are an edge of their own, which independent draws would seldom meet.
void draw_lanes(Random& random, const Probe& probe, CallArguments& arguments, size_t position,
                LaneSet lanes) {
  oracle::Value& argument = arguments[position];
  const bool has_twin = position > 0 && arguments[position - 1].type() == argument.type();
  for (int i = 0; i < argument.width(); ++i) {
    if (!lanes[i]) continue;
    argument[i] = has_twin && random.chance(8)
                      ? arguments[position - 1][i]
                      : oracle::Lane::exact(draw_lane(random, probe, position, argument.scalar()));
  }
}

}  // namespace

CallArguments redraw_arguments(Random& random, const Probe& probe, const oracle::Overload& overload,
                               const CallArguments& valid, const std::vector<bool>& kept) {
  CallArguments arguments = valid;
  LaneSet lanes;
  for (int attempt = 0; attempt < kMostRedraws; ++attempt) {
    // A scalar among vectors may be what spoils a lane, so now and then all is drawn afresh.
    const bool afresh = attempt % 10 == 0;
    for (size_t i = 0; i < arguments.size(); ++i) {
      const bool is_shared = arguments[i].width() < overload.result.width;
      if (kept[i] || (is_shared && !afresh)) continue;
      draw_lanes(random, probe, arguments, i, afresh ? LaneSet().set() : lanes);
    }
    lanes = invalid_lanes(probe, overload, arguments);
    if (lanes.none()) return arguments;
  }
  return valid;
}

CallArguments draw_arguments(Random& random, const Probe& probe, const oracle::Overload& overload,
                             bool splat) {
  const std::vector<bool> none_kept(overload.parameters.size());
  CallArguments arguments =
      redraw_arguments(random, probe, overload, trivial_arguments(overload), none_kept);
  if (splat) {
    for (oracle::Value& argument : arguments)
      argument = oracle::Value(argument.type(), argument[0]);
  }
  return arguments;
}

}  // namespace clhunt::generator
