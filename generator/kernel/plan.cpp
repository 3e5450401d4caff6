#include "generator/kernel/plan.hpp"

#include <algorithm>

#include "generator/kernel/builtins/builtins.hpp"

namespace clhunt::generator {
namespace {

// So many seeds in a row draw the same build options and route, and so can share a program.
constexpr uint64_t kSeedsThatShareABuild = 8;
constexpr size_t kLargestGroup = 8192;  // the most that a known device offers
// The oracle runs every work-item, so a kernel with more of them does less in each.
constexpr int kManyItems = 256;

bool lists(const std::vector<Feature>& features, Feature feature) {
  return std::ranges::find(features, feature) != features.end();
}

Profile draw_profile(Random& random) {
  std::vector<int> shares;
  for (const ProfileRow& row : profile_table()) shares.push_back(row.share);
  return profile_table()[random.weighted(shares)].profile;
}

void draw_weights(Plan& plan, const Request& request, Random& random, Random& shared) {
  const ProfileRow& profile = row_of(plan.profile);
  const int background = profile.background * random.between(60, 130) / 100;
  for (const FeatureRow& row : feature_table()) {
    // Both draws are always made, so that leaving one feature out does not disturb the others.
    const int own_ticket = random.below(10000);
    const int weight = std::max(1, row.weight) * random.one_of({1, 2, 2, 4});
    const bool always = row.popularity == 100 || lists(profile.always, row.feature);
    const bool in_focus = std::ranges::count(row.focus, plan.profile) > 0;
    // The variants that keep a kernel out of batches stay as rare as the table says.
    const int scale = row.is_build ? 100 : background;
    const int shared_ticket = shared.below(10000);
    const int ticket = row.is_build && !in_focus ? shared_ticket : own_ticket;
    const int chance = in_focus ? std::max(4500, 100 * row.popularity) : row.popularity * scale;
    const bool drawn = (always || ticket < chance) && !lists(request.without, row.feature);
    plan.weights.push_back(drawn ? weight * (in_focus ? 2 : 1) : 0);
  }
}

void leave_out(Plan& plan, Feature feature) { plan.weights[static_cast<size_t>(feature)] = 0; }

void leave_out(Plan& plan, std::initializer_list<Feature> features) {
  for (const Feature feature : features) leave_out(plan, feature);
}

// Some features are pointless without another, and some cannot stand together.
void reconcile(Plan& plan, const Request& request) {
  using enum Feature;
  const auto bring_in = [&](Feature feature) {
    if (!plan.has(feature) && !lists(request.without, feature)) {
      plan.weights[static_cast<size_t>(feature)] = std::max(1, 2 * row_of(feature).weight);
    }
  };
  if (plan.has(PackedStructs) && plan.has(StructBuffers)) bring_in(NarrowIntegers);
  if (plan.has(RelaxedMath)) bring_in(RoundedArithmetic);
  if (plan.has(RoundedArithmetic)) bring_in(Float);
  // The math options let a compiler assume that there are no NaNs or infinities.
  if (plan.has(MathOptions)) leave_out(plan, SpecialFloats);
  // Only + - * on small floats stays exact when it is relaxed.
  if (plan.has(RelaxedMath)) {
    leave_out(plan, {MathOptions, SpecialFloats, InexactBuiltins, FloatBuiltins, DotProducts,
                     RoundedConversions, HalfStorage, Images, Stencils, Half, Double});
  }
  if (plan.has(Stencils) || plan.has(LongLoops)) leave_out(plan, {LargeGroups, NullLocalSize});
  if (plan.has(LargeGroups)) leave_out(plan, NullLocalSize);
  // These would tell one choice of groups from another, even where the group does not converge.
  if (plan.has(NullLocalSize)) {
    leave_out(plan, {Barriers, BarrierBranches, BarrierLoops, Atomics, C11Atomics,
                     CompareExchangeLoops, WorkItemQueries, KernelAttributes});
  }
}

Language draw_language(const Plan& plan, Random& random) {
  std::vector<Language> newer;
  if (plan.device.has(feature::kOpenClC20)) newer.push_back(Language::C20);
  if (plan.device.has(feature::kOpenClC30)) newer.push_back(Language::C30);
  const bool has_12 = plan.device.has(feature::kOpenClC12);
  if (plan.has(Feature::LanguageStandard)) {
    if (!newer.empty() && (plan.profile == Profile::Modern || random.chance(60))) {
      return random.pick(newer);
    }
    if (plan.profile != Profile::Modern && random.chance(50)) return Language::C11;
  }
  return has_12 ? Language::C12 : Language::C11;
}

void leave_out_unsupported(Plan& plan) {
  for (const FeatureRow& row : feature_table()) {
    const bool offered = row.needs.capability.empty() || plan.device.has(row.needs.capability);
    if (!offered || plan.language < row.needs.language) leave_out(plan, row.feature);
  }
}

std::vector<NumericType> draw_types(const Plan& plan, Random& random) {
  std::vector<Scalar> scalars = allowed_scalars(plan);
  random.shuffle(scalars);
  const ProfileRow& profile = row_of(plan.profile);
  if (lists(profile.always, Feature::Float)) {
    const auto floating = std::ranges::find_if(scalars, is_floating);
    if (floating != scalars.end()) std::iter_swap(scalars.begin(), floating);
  }
  scalars.resize(std::min(scalars.size(), random.one_of<size_t>({1, 2, 2, 3})));
  std::vector<int> widths = {1};
  if (plan.has(Feature::Vectors)) {
    widths = {random.one_of({2, 2, 3, 3, 4, 4, 4, 8, 16})};
    if (random.chance(50)) widths.push_back(random.one_of({1, 1, 1, 2, 3, 4, 8}));
  }
  std::vector<NumericType> types;
  for (size_t index = 0; index < std::max(scalars.size(), widths.size()); ++index) {
    types.push_back({scalars[index % scalars.size()], widths[index % widths.size()]});
  }
  return types;
}

Geometry draw_box(const Plan& plan, Random& random) {
  Geometry box;
  const bool is_cube = plan.has(Feature::Stencils);
  box.dimensions = is_cube ? 3 : random.between(2, 3);
  for (int axis = 0; axis < box.dimensions; ++axis) {
    if (is_cube) {
      box.global.at(axis) = axis == 0 ? random.between(3, 4) : random.between(2, 3);
      box.local.at(axis) = random.chance(60) ? box.global.at(axis) : 1;
    } else {
      box.local.at(axis) = random.between(1, axis == 0 ? 4 : 5 - box.dimensions);
      box.global.at(axis) = box.local.at(axis) * (box.items() > 8 ? 1 : random.between(1, 2));
    }
  }
  return box;
}

Geometry draw_line(const Plan& plan, Random& random) {
  Geometry line;
  int& size = line.local[0];
  // Drivers that vectorise across work-items need 8 or 16 of them to take that path.
  size = random.chance(9) ? random.one_of({1, 1, 17, 19, 24, 32, 32, 32, 64, 65, 128})
                          : random.one_of({2, 3, 4, 4, 4, 4, 5, 6, 7, 8, 8, 8, 12, 16, 16, 16, 16});
  line.global[0] = size * random.between(size < 8 ? 2 : 1, std::clamp(24 / size, 1, 4));
  if (plan.has(Feature::NonUniformGroups) && size > 1) {
    line.global[0] += random.between(1, size - 1);
  }
  return line;
}

// A kernel whose own limit is lower than the device's is `unsupported` there.
Geometry draw_large_group(const Plan& plan, Random& random) {
  const int limit = static_cast<int>(std::min(plan.device.max_group_size, kLargestGroup));
  int left =
      std::max(1, random.one_of({limit, limit, limit - 1, limit / 2 + 1, limit / 4, limit / 8}));
  Geometry group;
  group.dimensions = plan.has(Feature::Dimensions) ? random.between(2, 3) : 1;
  for (int axis = group.dimensions - 1; axis >= 0; --axis) {
    const int wanted = axis == 0 ? left : std::min(left, random.one_of({2, 4, 16, 32}));
    const int size =
        static_cast<int>(std::min<size_t>(wanted, plan.device.max_group_extent.at(axis)));
    group.global.at(axis) = group.local.at(axis) = size;
    left /= size;
  }
  if (group.items() <= 1024) group.global[0] *= random.between(1, 2);
  return group;
}

// Sizes that are hard to divide, and a few that are easy.
Geometry draw_ungrouped(const Plan& plan, Random& random) {
  Geometry all = {.has_null_local = true};
  all.global[0] = random.one_of({1, 7, 16, 30, 61, 64, 97, 100, 129, 257, 1000, 1031});
  if (plan.has(Feature::Dimensions)) {
    all.dimensions = random.between(2, 3);
    for (int axis = 0; axis < all.dimensions; ++axis) {
      all.global.at(axis) = random.one_of({1, 2, 3, 5, 6, 8, 11});
    }
  }
  all.local = all.global;
  return all;
}

void shrink_to_device(Geometry& geometry, const Capabilities& device) {
  // A kernel's own limit can be well below the device's.
  const size_t most = std::max<size_t>(1, device.max_group_size / 2);
  for (int axis = 2; axis >= 0; --axis) {
    if (static_cast<size_t>(geometry.group_size()) > most ||
        static_cast<size_t>(geometry.local.at(axis)) > device.max_group_extent.at(axis)) {
      geometry.local.at(axis) = 1;
    }
  }
}

Geometry draw_geometry(const Plan& plan, Random& random) {
  if (plan.has(Feature::LargeGroups)) return draw_large_group(plan, random);
  if (plan.has(Feature::NullLocalSize)) return draw_ungrouped(plan, random);
  Geometry geometry;
  if (plan.has(Feature::Stencils)) {
    geometry = draw_box(plan, random);
  } else if (plan.has(Feature::LongLoops)) {
    geometry.global[0] = geometry.local[0] = random.between(1, 2);
  } else {
    geometry = plan.has(Feature::Dimensions) ? draw_box(plan, random) : draw_line(plan, random);
    for (int axis = 0; plan.has(Feature::Offsets) && axis < geometry.dimensions; ++axis) {
      geometry.offset.at(axis) = random.one_of({1, 3, 8, 100, 65536});
    }
  }
  shrink_to_device(geometry, plan.device);
  return geometry;
}

// Many compilers split vectors into lanes, so a wide kernel of the same length costs far more.
int draw_size(const Plan& plan, Random& random) {
  const int size = random.one_of({600, 1000, 1600, 1900, 2100, 2300, 2600, 3200});
  if (plan.geometry.items() > kManyItems) return std::min(size, 1000) / 2;
  const int lanes = std::ranges::max(plan.types, {}, &NumericType::width).width;
  return lanes == 16 ? size / 2 : lanes == 8 ? size * 2 / 3 : size;
}

}  // namespace

Plan draw_plan(const Request& request, Random& random) {
  Plan plan;
  const Profile drawn = draw_profile(random);  // even if unused, so that `origin` replays
  plan.profile = request.profile.value_or(drawn);
  plan.seed = request.seed;
  plan.device = request.device;
  Random shared(~(request.seed / kSeedsThatShareABuild));
  draw_weights(plan, request, random, shared);
  plan.language = draw_language(plan, plan.profile == Profile::Builds ? random : shared);
  leave_out_unsupported(plan);
  if (plan.profile != Profile::Builtins) reconcile(plan, request);
  plan.types = draw_types(plan, random);
  plan.geometry = draw_geometry(plan, random);
  using enum IdStyle;
  plan.id_style = random.one_of({UInt, UInt, Int, SizeT, Calls});
  if (plan.geometry.dimensions > 1 || plan.geometry.has_offset()) plan.id_style = UInt;
  plan.size = draw_size(plan, random);
  plan.expression_depth = random.one_of({1, 2, 2, 2, 3});
  const int items = plan.geometry.items();
  plan.trip_limit = items > kManyItems ? 6 : std::clamp(2048 / items, 16, 256);
  plan.builtin_key = random.bits();
  if (plan.profile == Profile::Builtins) adapt_to_sweep(plan, request);
  return plan;
}

std::vector<Scalar> allowed_scalars(const Plan& plan) {
  using enum Scalar;
  std::vector<Scalar> scalars = {Int, UInt};
  if (plan.has(Feature::NarrowIntegers))
    scalars.insert(scalars.end(), {Char, UChar, Short, UShort});
  if (plan.has(Feature::Int64)) scalars.insert(scalars.end(), {Long, ULong});
  if (plan.has(Feature::Float)) scalars.push_back(Float);
  if (plan.has(Feature::Double)) scalars.push_back(Double);
  if (plan.has(Feature::Half)) scalars.push_back(Half);
  return scalars;
}

}  // namespace clhunt::generator
