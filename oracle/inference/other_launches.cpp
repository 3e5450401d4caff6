// Launches that a kernel's author may have meant, where the usual one does not suit it.
#include <algorithm>
#include <bit>
#include <cmath>

#include "oracle/inference/inference.hpp"
#include "oracle/parameters.hpp"
#include "oracle/syntax/walk.hpp"

namespace clhunt::oracle::inference {
namespace {

using Extents = std::vector<size_t>;

constexpr size_t kLargestTile = 1024;
constexpr size_t kMostTiles = 6;
constexpr size_t kTilesPerAxis = 2;

// Whether the kernel expects several work-items in a group, and several groups.
struct Company {
  bool items = false;
  bool groups = false;
};

Company company_of(const syntax::Tree& tree, syntax::DeclId kernel) {
  Company company;
  for_each_reachable_expr(tree, kernel, [&](const syntax::Expr& call) {
    if (call.kind != syntax::ExprKind::BuiltinCall) return;
    const std::string_view name = call.text;
    const bool both = name.starts_with("get_global_") || name.starts_with("atom");
    const bool groups = name == "get_group_id" || name == "get_num_groups";
    const bool items = name.starts_with("get_local_") || name == "barrier" ||
                       (!groups && name.find("_group") != std::string_view::npos);
    company.items = company.items || both || items;
    company.groups = company.groups || both || groups;
  });
  return company;
}

// One work-item for each element, with the innermost index as the first dimension.
Extents tile_of(const syntax::Tree& tree, const syntax::Type& array, size_t dimensions) {
  Extents extents;
  for (const auto* type = &array; type->kind == syntax::TypeKind::Array;
       type = &tree[type->element]) {
    extents.insert(extents.begin(), type->count);
  }
  if (extents.size() == dimensions) return extents;
  const double side =
      std::pow(static_cast<double>(volume_of(extents)), 1.0 / static_cast<double>(dimensions));
  extents.assign(dimensions, static_cast<size_t>(std::lround(side)));
  return extents;
}

// A tile is often padded or has a halo, and a work-item often fills two of its elements.
std::array<Extents, 3> groups_for(const Extents& tile) {
  Extents trimmed = tile;
  for (size_t& extent : trimmed) extent = std::bit_floor(extent);
  Extents halved = trimmed;
  halved.back() /= 2;
  return {trimmed, tile, halved};
}

std::optional<Launch> with_group(Launch launch, const Extents& group, bool keep_global) {
  if (volume_of(group) < 2 || volume_of(group) > kLargestTile) return std::nullopt;
  launch.local = group;
  for (size_t axis = 0; axis < group.size(); ++axis) {
    if (!keep_global) launch.global[axis] = kTilesPerAxis * group[axis];
    if (launch.global[axis] % group[axis] != 0) return std::nullopt;
  }
  return launch;
}

bool is_within_limits(const Launch& launch, const Capabilities& device) {
  for (size_t axis = 0; axis < launch.local.size(); ++axis) {
    if (launch.local[axis] > device.max_group_extent.at(axis)) return false;
  }
  return volume_of(launch.local) <= device.max_group_size;
}

}  // namespace

size_t volume_of(const std::vector<size_t>& sizes) {
  size_t volume = 1;
  for (const size_t size : sizes) volume *= size;
  return volume;
}

std::vector<Launch> likely_launches(const syntax::Tree& tree, syntax::DeclId kernel,
                                    const Launch& given, const Capabilities& device) {
  const Launch usual = infer_launch(tree, kernel, given, device);
  if (!given.local.empty() || required_group_size(tree, kernel) ||
      !company_of(tree, kernel).items) {
    return {usual};
  }
  std::vector<Launch> launches;
  const auto add = [&](const std::optional<Launch>& launch) {
    if (launch && std::ranges::count(launches, *launch) == 0) launches.push_back(*launch);
  };
  for (const syntax::Decl& each : tree.decls) {
    if (each.parent != kernel || each.kind != syntax::DeclKind::Variable) continue;
    const syntax::Type& type = tree[each.type];
    if (type.kind != syntax::TypeKind::Array || type.space != syntax::AddressSpace::Local) continue;
    for (const Extents& group : groups_for(tile_of(tree, type, usual.local.size()))) {
      if (launches.size() < kMostTiles) add(with_group(usual, group, !given.global.empty()));
    }
  }
  add(usual);
  std::ranges::stable_partition(
      launches, [&](const Launch& launch) { return is_within_limits(launch, device); });
  return launches;
}

Launch without_twins(const syntax::Tree& tree, syntax::DeclId kernel, const Launch& given,
                     Launch launch) {
  const Company company = company_of(tree, kernel);
  const bool local_is_free = given.local.empty() && !required_group_size(tree, kernel);
  if (!company.items && local_is_free && (company.groups || given.global.empty())) {
    std::ranges::fill(launch.local, 1);
  }
  if (!company.groups && given.global.empty()) launch.global = launch.local;
  return launch;
}

}  // namespace clhunt::oracle::inference
