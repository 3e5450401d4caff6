// Most kernels write their output in the order of one axis. A binary search along that axis gives a
// slab of groups to start from, and the search then spreads out from it over the whole launch.
#include "oracle/group_search.hpp"

#include <algorithm>

#include "oracle/interpreter/machine.hpp"
#include "oracle/local_sizes.hpp"
#include "oracle/oracle.hpp"
#include "oracle/parameters.hpp"

namespace clhunt::oracle {
namespace {

constexpr uint64_t kStepsToFindAGroup = 2'000'000'000;
constexpr uint64_t kStepsInABatch = 4'000'000;

class GroupSearch {
 public:
  GroupSearch(const syntax::Tree& tree, const KernelRun& test, const Capabilities& device,
              const Argument& argument, size_t lane)
      : tree_(tree), test_(test), device_(device) {
    const syntax::DeclId kernel = choose_kernel(tree, test.kernel);
    const std::vector<const Argument*> arguments = match_arguments(tree, kernel, test);
    position_ = static_cast<size_t>(std::ranges::find(arguments, &argument) - arguments.begin());
    const Elements& layout = *memory_of(argument);
    wanted_ = {layout.lane_offset(lane), layout.lane_offset(lane) + byte_size(layout.type.scalar)};
    const std::vector<size_t>& global = test.launch.global;
    const std::vector<size_t> local = test.launch.local.empty()
                                          ? likely_local_sizes(tree, kernel, global, device).front()
                                          : test.launch.local;
    for (size_t axis = 0; axis < local.size(); ++axis)
      counts_.at(axis) = (global[axis] + local[axis] - 1) / local[axis];
  }

  std::optional<size_t> find(const std::function<bool()>& should_stop) {
    choose_first_slab();
    const size_t all = interpreter::volume(counts_);
    for (size_t done = 0, batch = 1; done < all && !is_hopeless_;) {
      if (steps_ > kStepsToFindAGroup || (should_stop && should_stop())) break;
      std::vector<size_t> groups(std::min(batch, all - done));
      for (size_t& group : groups) group = nth_group(done++);
      const uint64_t steps_before = steps_;
      if (write_the_lane(groups)) return single_out(groups);
      if (steps_ - steps_before < kStepsInABatch) batch *= 2;
    }
    return std::nullopt;
  }

 private:
  std::vector<ByteRun> written_by(std::span<const size_t> groups) {
    Judgement run = judge(tree_, test_, device_,
                          {.overlook_faults = true, .groups = groups, .footprints = true});
    steps_ += run.total_steps + groups.size();
    is_hopeless_ = is_hopeless_ || !run.has_output;
    return position_ < run.footprints.size() ? std::move(run.footprints[position_].written)
                                             : std::vector<ByteRun>();
  }

  bool write_the_lane(std::span<const size_t> groups) {
    return std::ranges::any_of(written_by(groups), [this](const ByteRun& run) {
      return run.first < wanted_.end && wanted_.first < run.end;
    });
  }

  size_t single_out(std::span<const size_t> groups) {
    while (groups.size() > 1) {
      const std::span<const size_t> half = groups.first(groups.size() / 2);
      groups = write_the_lane(half) ? half : groups.subspan(half.size());
    }
    return groups.front();
  }

  size_t number_of(const interpreter::Triple& id) const {
    return (id[2] * counts_[1] + id[1]) * counts_[0] + id[0];
  }

  // The first byte that the middle group of a slab writes.
  std::optional<size_t> start_of(size_t axis, size_t slab) {
    if (is_hopeless_) return std::nullopt;
    interpreter::Triple id = {counts_[0] / 2, counts_[1] / 2, counts_[2] / 2};
    id[axis] = slab;
    const std::vector<ByteRun> runs = written_by(std::array{number_of(id)});
    return runs.empty() ? std::nullopt : std::optional(runs.front().first);
  }

  void choose_first_slab() {
    size_t widest = 0;
    bool ascends = true;
    for (size_t axis = 0; axis < counts_.size(); ++axis) {
      if (counts_[axis] == 1) continue;
      const std::optional<size_t> low = start_of(axis, counts_[axis] / 4);
      const std::optional<size_t> high = start_of(axis, counts_[axis] * 3 / 4);
      if (!low || !high || std::max(*low, *high) - std::min(*low, *high) <= widest) continue;
      widest = std::max(*low, *high) - std::min(*low, *high);
      ascends = *low < *high;
      axis_ = axis;
    }
    for (size_t end = counts_[axis_]; widest != 0 && end - first_slab_ > 1;) {
      const size_t middle = (first_slab_ + end) / 2;
      const std::optional<size_t> start = start_of(axis_, middle);
      // Groups that write nothing lie at the edges.
      const bool is_before =
          start ? (*start <= wanted_.first) == ascends : 2 * middle < counts_[axis_];
      (is_before ? first_slab_ : end) = middle;
    }
  }

  // The first slab's groups, then those of its neighbours on both sides in turn, round the ends.
  size_t nth_group(size_t index) const {
    interpreter::Triple slab_size = counts_;
    slab_size[axis_] = 1;
    interpreter::Triple id =
        interpreter::unflatten(index % interpreter::volume(slab_size), slab_size);
    const size_t turn = index / interpreter::volume(slab_size);
    const size_t slabs = counts_[axis_];
    id[axis_] = (first_slab_ + (turn % 2 == 1 ? (turn + 1) / 2 : slabs - turn / 2)) % slabs;
    return number_of(id);
  }

  const syntax::Tree& tree_;
  const KernelRun& test_;
  const Capabilities& device_;
  size_t position_ = 0;
  ByteRun wanted_;
  interpreter::Triple counts_ = {1, 1, 1};
  size_t axis_ = 0;
  size_t first_slab_ = 0;
  uint64_t steps_ = 0;
  bool is_hopeless_ = false;  // the oracle cannot run the groups to their end
};

}  // namespace

std::optional<size_t> find_writing_group(const syntax::Tree& tree, const KernelRun& test,
                                         const Capabilities& device, std::string_view argument,
                                         size_t lane, const std::function<bool()>& should_stop) {
  const Argument* output = find_argument(test, argument);
  if (output == nullptr || memory_of(*output) == nullptr) return std::nullopt;
  return GroupSearch(tree, test, device, *output, lane).find(should_stop);
}

}  // namespace clhunt::oracle
