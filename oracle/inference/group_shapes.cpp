// Launches that a kernel's author may have meant, where the usual one does not suit it.
#include <algorithm>
#include <bit>
#include <cmath>

#include "oracle/inference/inference.hpp"
#include "oracle/parameters.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle::inference {
namespace {

using Extents = std::vector<size_t>;

constexpr size_t kLargestTile = 1024;
constexpr size_t kMostTiles = 6;
constexpr size_t kTilesPerAxis = 2;
// With fewer work-items, a reduction that lacks a barrier has no race.
constexpr size_t kSmallestTile = 4;

bool uses_atomics(const Subject& subject) {
  bool uses = false;
  for_each_reachable_expr(subject.tree, subject.kernel, [&](const syntax::Expr& call) {
    uses = uses || (call.kind == syntax::ExprKind::BuiltinCall && call.text.starts_with("atom"));
  });
  return uses;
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
  if (volume_of(group) < kSmallestTile || volume_of(group) > kLargestTile) return std::nullopt;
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

class LaunchList {
 public:
  explicit LaunchList(const Subject& subject)
      : subject_(subject),
        usual_(infer_launch(subject.tree, subject.kernel, subject.given.launch, subject.device)) {}

  const Launch& usual() const { return usual_; }
  size_t tile_dimensions() const {
    const Axes axes = subject_.flow().everything().tile_axes;
    return std::min<size_t>(axes.none() ? 3 : std::bit_width(axes.to_ulong()), usual_.local.size());
  }
  size_t size() const { return launches_.size(); }

  void add(const Launch& launch) {
    if (std::ranges::count(launches_, launch) == 0) launches_.push_back(launch);
  }
  void add_group(Extents group) {
    group.resize(usual_.local.size(), 1);
    const auto launch = with_group(usual_, group, !subject_.given.launch.global.empty());
    if (launch && subject_.local_is_free()) add(*launch);
  }

  std::vector<Launch> take() {
    std::ranges::stable_partition(launches_, [this](const Launch& launch) {
      return is_within_limits(launch, subject_.device);
    });
    return std::move(launches_);
  }

 private:
  const Subject& subject_;
  Launch usual_;
  std::vector<Launch> launches_;
};

// Expected values, and buffers without a global size, were written for the usual launch.
bool assumes_usual_launch(const KernelRun& test) {
  const auto has_memory = [](const Argument& argument) { return memory_of(argument) != nullptr; };
  return !test.expectations.empty() ||
         (test.launch.global.empty() && std::ranges::any_of(test.arguments, has_memory));
}

}  // namespace

size_t volume_of(const std::vector<size_t>& sizes) {
  size_t volume = 1;
  for (const size_t size : sizes) volume *= size;
  return volume;
}

std::vector<Launch> likely_launches(const Subject& subject) {
  const syntax::Tree& tree = subject.tree;
  LaunchList launches(subject);
  if (assumes_usual_launch(subject.given) || subject.flow().everything().local_ids.none()) {
    if (!required_sub_group_size(tree, subject.kernel)) launches.add(launches.usual());
  }
  for (const syntax::Decl& each : tree.decls) {
    if (each.parent != subject.kernel || each.kind != syntax::DeclKind::Variable) continue;
    const syntax::Type& type = tree[each.type];
    if (type.kind != syntax::TypeKind::Array || type.space != syntax::AddressSpace::Local) continue;
    for (const Extents& group : groups_for(tile_of(tree, type, launches.tile_dimensions()))) {
      if (launches.size() < kMostTiles) launches.add_group(group);
    }
  }
  if (const std::optional<size_t> size = required_sub_group_size(tree, subject.kernel)) {
    for (const size_t count : {1, 2, 4}) launches.add_group({count * *size});
  }
  launches.add(launches.usual());
  return launches.take();
}

std::vector<Launch> launches_from(const Subject& subject, const std::set<int64_t>& constants) {
  LaunchList launches(subject);
  Extents sides(constants.rbegin(), constants.rend());
  sides.insert(sides.end(), {16, 8, 32, 64, 128, 256});
  const bool has_rows = launches.tile_dimensions() > 1;
  for (const size_t side : sides) {
    if (has_rows) launches.add_group({side, side});
    launches.add_group({side});
    if (has_rows) launches.add_group({side, kSmallestTile});
  }
  return launches.take();
}

// An atomic operation tells work-items apart too.
Guess without_twins(const Subject& subject, Guess guess) {
  const Sources& read = subject.flow().everything();
  const bool global_is_free = subject.given.launch.global.empty();
  for (size_t axis = uses_atomics(subject) && (read.local_ids | read.group_ids).none() ? 1 : 0;
       axis < guess.global.size(); ++axis) {
    size_t groups = guess.global[axis] / guess.local[axis];
    if (!read.group_ids[axis] && global_is_free) groups = 1;
    if (!read.local_ids[axis] && subject.local_is_free()) guess.local[axis] = 1;
    if (global_is_free) guess.global[axis] = groups * guess.local[axis];
  }
  return guess;
}

}  // namespace clhunt::oracle::inference
