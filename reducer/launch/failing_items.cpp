// Finds the work-items of a large launch that show the failure.

#include <algorithm>

#include "oracle/group_search.hpp"
#include "oracle/local_sizes.hpp"
#include "oracle/parameters.hpp"
#include "reducer/launch/box.hpp"
#include "reducer/launch/stages.hpp"
#include "reducer/launch/used_data.hpp"

namespace clhunt::reducer {
namespace {

// A fault may need the group's neighbours, as where a driver runs several groups as one.
constexpr std::array<size_t, 3> kBlocksOfGroups = {1, 2, 8};
// Next to the origin, kernels treat the edge of their data apart.
constexpr std::array<size_t, 6> kDistancesFromTheEdge = {0, 1, 2, 4, 8, 32};
constexpr size_t kMostMovesAsked = 3;

// The launch's own, or else the one by which the oracle numbers its groups.
std::vector<size_t> local_size_of(Progress& progress, const KernelRun& test) {
  if (!test.launch.local.empty()) return test.launch.local;
  const syntax::Tree* tree = progress.judge().tree_of(test);
  std::vector<size_t> single_items(test.launch.global.size(), 1);
  if (tree == nullptr) return single_items;
  return oracle::likely_local_sizes(*tree, oracle::choose_kernel(*tree, test.kernel),
                                    test.launch.global, progress.options().capabilities)
      .front();
}

class LaunchNarrower {
 public:
  explicit LaunchNarrower(Progress& progress)
      : progress_(progress),
        whole_(progress.best().test),
        local_(local_size_of(progress, whole_)),
        box_{std::vector<size_t>(local_.size()), whole_.launch.global} {
    std::vector<Launch> launches = {whole_.launch};
    // A stated local size keeps the kernel's groups what the oracle takes them for.
    if (whole_.launch.local.empty())
      launches.insert(launches.begin(), {whole_.launch.global, local_, whole_.launch.offset});
    for (const Launch& launch : launches) {
      for (const Shift shift : {Shift::ByOffset, Shift::InSource})
        forms_.push_back({launch, shift});
    }
  }

  void run() {
    const std::optional<size_t> group = failing_group();
    const Box first_group = box_around(whole_.launch.global, local_, 0);
    if (group.value_or(0) == 0 && try_unchanged_source(first_group)) return;
    const auto try_block = [&](size_t groups) {
      return try_box(box_around(whole_.launch.global, local_, group.value_or(0), groups));
    };
    if (group && !std::ranges::any_of(kBlocksOfGroups, try_block)) return;
    if (const std::optional<size_t> guess = group ? std::nullopt : group_by_position())
      try_box(box_around(whole_.launch.global, local_, *guess));
    for (size_t axis = local_.size(); axis-- > 0;) bisect(axis, local_[axis]);
    for (size_t axis = local_.size(); axis-- > 0;) {
      if (box_.size[axis] <= local_[axis]) bisect(axis, 1);
    }
    if (has_box_) move_towards_origin();
  }

 private:
  struct Form {
    Launch launch;
    Shift shift;
  };

  KernelRun whole_in(const Form& form) const {
    KernelRun test = whole_;
    test.launch = form.launch;
    return test;
  }

  std::optional<size_t> failing_group() {
    const Options& options = progress_.options();
    const syntax::Tree* tree = progress_.judge().tree_of(whole_);
    if (tree == nullptr || !options.failing_place) return std::nullopt;
    return oracle::find_writing_group(*tree, whole_, options.capabilities,
                                      options.failing_place->argument, options.failing_place->lane,
                                      options.should_stop);
  }

  // Without the oracle, a guess saves most of the halving: outputs mostly lie as the work-items do.
  std::optional<size_t> group_by_position() const {
    const std::optional<OutputLane>& place = progress_.options().failing_place;
    const Argument* output = place ? find_argument(whole_, place->argument) : nullptr;
    if (!place || output == nullptr || memory_of(*output) == nullptr) return std::nullopt;
    size_t lanes = memory_of(*output)->lane_count();
    size_t lane = place->lane;
    size_t group = 0;
    for (size_t axis = local_.size(); axis-- > 0;) {
      const size_t items = whole_.launch.global[axis];
      lanes = std::max<size_t>(lanes / items, 1);
      group = group * ((items + local_[axis] - 1) / local_[axis]) +
              std::min(lane / lanes, items - 1) / local_[axis];
      lane %= lanes;
    }
    return group;
  }

  bool try_unchanged_source(const Box& box) {
    return progress_.offer(launched_as(whole_in(forms_.front()), box), Relation::Altered);
  }

  // The first form that shows the failure is kept.
  bool try_box(const Box& box) {
    for (const Form& form : forms_) {
      if (!progress_.offer(cut_to_box(whole_in(form), box, form.shift), Relation::Part)) continue;
      forms_ = {form};
      box_ = box;
      return has_box_ = true;
    }
    return false;
  }

  void bisect(size_t axis, size_t unit) {
    while (const auto halves = halves_of(box_, axis, unit)) {
      if (!try_box((*halves)[0]) && !try_box((*halves)[1])) return;
    }
  }

  // Most failures follow the values that are read, wherever those lie.
  void move_towards_origin() {
    const Judged donor = progress_.best();
    if (!donor.has_footprints()) return;
    const KernelRun whole = whole_in(forms_.front());
    const size_t last_query = progress_.queries() + kMostMovesAsked;
    for (const size_t distance : kDistancesFromTheEdge) {
      Box near = box_;
      for (size_t axis = 0; axis < local_.size(); ++axis) {
        const size_t unit = std::min(box_.size[axis], local_[axis]);
        // A box must not come to lie across two groups.
        const size_t step = local_[axis] % unit == 0 ? unit : local_[axis];
        near.first[axis] = std::min(box_.first[axis], (distance + step - 1) / step * step);
      }
      for (const KernelRun& shape :
           {launched_as(whole, near), cut_to_box(whole, near, forms_.front().shift)}) {
        if (progress_.queries() >= last_query || progress_.stopped()) return;
        std::optional<Judged> moved = with_data_of(progress_.judge(), donor, shape);
        if (moved && progress_.offer(std::move(*moved), Relation::Altered)) return;
      }
    }
  }

  Progress& progress_;
  KernelRun whole_;
  std::vector<size_t> local_;
  std::vector<Form> forms_;
  Box box_;  // the smallest that fails
  bool has_box_ = false;
};

}  // namespace

bool shed_all_data(Progress& progress) {
  const KernelRun whole = progress.best().test;
  const Box first_group = box_around(whole.launch.global, local_size_of(progress, whole), 0);
  // Zeros may divide, or make all work-items write to one place.
  for (const int fill : {0, 1}) {
    KernelRun test = launched_as(whole, first_group);
    for (Argument& argument : test.arguments) {
      argument.placement.reset();
      if (memory_of(argument) == nullptr) continue;
      Elements& data = *elements_of(argument);
      const Scalar scalar = data.type.scalar;
      data = {data.type,
              data.count,
              {is_floating(scalar) ? encode_float(scalar, fill) : static_cast<uint64_t>(fill)}};
    }
    Judged plain = progress.judge().judge(std::move(test));
    if (plain.has_footprints()) {
      plain = progress.judge().judge(
          with_used_data(compacted(progress.judge(), std::move(plain)), Kept::WhatIsRead));
    }
    if (progress.offer(std::move(plain), Relation::Altered)) return true;
  }
  return false;
}

void narrow_launch(Progress& progress) { LaunchNarrower(progress).run(); }

}  // namespace clhunt::reducer
