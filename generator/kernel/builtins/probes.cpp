#include "generator/kernel/builtins/probes.hpp"

namespace clhunt::generator {
namespace {

using oracle::Rounding;

constexpr size_t kBuiltinsPerGroup = 9;
constexpr std::array kRoundings = {Rounding::Default, Rounding::NearestEven, Rounding::TowardZero,
                                   Rounding::Up, Rounding::Down};

// `result(parameters...)` at every width.
std::vector<oracle::Overload> at_every_width(Scalar result, const std::vector<Scalar>& parameters) {
  std::vector<oracle::Overload> overloads;
  for (const int width : kVectorWidths) {
    oracle::Overload& overload = overloads.emplace_back(oracle::Overload{{result, width}});
    for (const Scalar parameter : parameters) overload.parameters.push_back({parameter, width});
  }
  return overloads;
}

std::vector<ProbeGroup> make_function_probes() {
  std::array<ProbeGroup, kScalars.size()> by_type;
  for (const oracle::Builtin& builtin : oracle::all_builtins()) {
    for (oracle::Overload& overload : oracle::overloads(builtin)) {
      // Filed under the result where that is floating, so that nan() joins its kin.
      const Scalar result = overload.result.scalar;
      const Scalar type = is_floating(result) ? result : overload.parameters[0].scalar;
      ProbeGroup& probes = by_type[static_cast<size_t>(type)];
      if (probes.empty() || probes.back().builtin != &builtin) {
        probes.push_back({Probe::Kind::Builtin, std::string(builtin.name), {}, &builtin});
      }
      probes.back().overloads.push_back(std::move(overload));
    }
  }
  std::vector<ProbeGroup> groups;
  for (ProbeGroup& probes : by_type) {
    for (size_t index = 0; index < probes.size(); ++index) {
      if (index % kBuiltinsPerGroup == 0) groups.emplace_back();
      groups.back().push_back(std::move(probes[index]));
    }
  }
  return groups;
}

ProbeGroup conversions(Scalar from, Scalar to) {
  ProbeGroup probes;
  for (const bool saturate : {false, true}) {
    if (saturate && is_floating(to)) continue;
    for (const Rounding rounding : kRoundings) {
      probes.push_back({Probe::Kind::Conversion,
                        "convert_",
                        {rounding, saturate},
                        nullptr,
                        at_every_width(to, {from})});
    }
  }
  return probes;
}

// Other lane counts give an implementation-defined result.
ProbeGroup reinterpretations(size_t lane_size) {
  ProbeGroup probes;
  for (const Scalar from : kScalars) {
    for (const Scalar to : kScalars) {
      if (from == to || byte_size(from) != lane_size || byte_size(to) != lane_size) continue;
      probes.push_back(
          {Probe::Kind::Reinterpretation, "as_", {}, nullptr, at_every_width(to, {from})});
      probes.back().overloads.push_back({{to, 3}, {{from, 4}}});
    }
  }
  return probes;
}

// The aligned forms have no scalar overload.
Probe half_access(Probe::Kind kind, bool aligned, Scalar other, Rounding rounding) {
  const bool loads = kind == Probe::Kind::HalfLoad;
  Probe probe = {
      kind,
      std::string(loads ? "vload" : "vstore") + (aligned ? "a_half" : "_half"),
      {rounding},
      nullptr,
      loads ? at_every_width(other, {Scalar::Half}) : at_every_width(Scalar::Half, {other})};
  if (aligned) probe.overloads.erase(probe.overloads.begin());
  return probe;
}

ProbeGroup half_accesses(bool aligned, Scalar stored_from) {
  ProbeGroup probes = {
      half_access(Probe::Kind::HalfLoad, aligned, Scalar::Float, Rounding::Default)};
  for (const Rounding rounding : kRoundings) {
    probes.push_back(half_access(Probe::Kind::HalfStore, aligned, stored_from, rounding));
  }
  return probes;
}

ProbeGroup float_operators(Scalar type) {
  ProbeGroup probes;
  for (const auto& [symbol, op] : {std::pair("+", Op::Add), std::pair("-", Op::Subtract),
                                   std::pair("*", Op::Multiply), std::pair("/", Op::Divide)}) {
    probes.push_back(
        {Probe::Kind::Operator, symbol, {}, nullptr, at_every_width(type, {type, type}), op});
  }
  return probes;
}

ProbeGroup make_other_probes() {
  ProbeGroup probes;
  const auto add = [&](const ProbeGroup& more) {
    probes.insert(probes.end(), more.begin(), more.end());
  };
  for (const Scalar from : kScalars) {
    for (const Scalar to : kScalars) add(conversions(from, to));
    if (is_floating(from)) add(float_operators(from));
  }
  for (const size_t lane_size : {1, 2, 4, 8}) add(reinterpretations(lane_size));
  for (const Scalar type : {Scalar::Float, Scalar::Double}) {
    for (const bool aligned : {false, true}) add(half_accesses(aligned, type));
  }
  return probes;
}

}  // namespace

const std::vector<ProbeGroup>& function_probes() {
  static const std::vector<ProbeGroup> groups = make_function_probes();
  return groups;
}

const ProbeGroup& other_probes() {
  static const ProbeGroup probes = make_other_probes();
  return probes;
}

std::string function_name(const Probe& probe, const oracle::Overload& overload) {
  const int width = overload.result.width;
  switch (probe.kind) {
    case Probe::Kind::Conversion:
    case Probe::Kind::Reinterpretation:
      return probe.stem + name_of(overload.result) + suffix_of(probe.mode);
    case Probe::Kind::HalfLoad:
    case Probe::Kind::HalfStore:
      return probe.stem + (width == 1 ? "" : std::to_string(width)) + suffix_of(probe.mode);
    default: return probe.stem;
  }
}

}  // namespace clhunt::generator
