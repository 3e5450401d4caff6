#include "oracle/builtins/pure/definition.hpp"

namespace clhunt::oracle {
namespace {

struct Table {
  std::vector<std::pair<Family, std::vector<Definition>>> families = {
      {Family::Integer, integer_definitions()},
      {Family::Math, exact_math_definitions()},
      {Family::Math, approximate_math_definitions()},
      {Family::Common, common_definitions()},
      {Family::Geometric, geometric_definitions()},
      {Family::Relational, relational_definitions()},
      {Family::Shuffle, shuffle_definitions()},
  };
  std::vector<Builtin> builtins;

  Table() {
    for (auto& [family, rows] : families) {
      for (Definition& row : rows) {
        row.relaxed_error = relaxed_error_of(row.name);
        builtins.push_back({row.name, family, row.domain, row.requirement, &row});
      }
    }
  }
};

bool has_type(const Capabilities& device, NumericType type) {
  switch (type.scalar) {
    case Scalar::Half: return device.has(feature::kFp16);
    case Scalar::Double: return device.has(feature::kFp64);
    case Scalar::Long:
    case Scalar::ULong: return device.has(feature::kInt64);
    default: return true;
  }
}

bool meets(const Capabilities& device, std::string_view requirement) {
  // The only pure built-in of OpenCL C 2.0, ctz, is not optional in 3.0.
  if (requirement == feature::kOpenClC20 && device.has(feature::kOpenClC30)) return true;
  return requirement.empty() || device.has(requirement);
}

}  // namespace

std::span<const Builtin> all_builtins() {
  static const Table table;
  return table.builtins;
}

const Builtin* find_builtin(std::string_view name, Scalar first_argument) {
  for (const Builtin& builtin : all_builtins()) {
    if (builtin.name != name) continue;
    const std::vector<Scalar>& types = builtin.definition->overload_set.types;
    if (std::ranges::find(types, first_argument) != types.end()) return &builtin;
  }
  return nullptr;
}

std::vector<Overload> overloads(const Builtin& builtin) {
  return expand(builtin.definition->overload_set);
}

bool is_available(const Builtin& builtin, const Overload& overload, const Capabilities& device) {
  const auto present = [&](NumericType type) { return has_type(device, type); };
  return meets(device, builtin.requirement) && present(overload.result) &&
         std::ranges::all_of(overload.parameters, present);
}

Precision precision(const Builtin& builtin, Scalar type) {
  const double ulps = builtin.definition->accuracy.ulps(type);
  if (ulps == 0) return Precision::Exact;
  return ulps == kUnbounded ? Precision::Unbounded : Precision::Bounded;
}

}  // namespace clhunt::oracle
