#include "oracle/sub_group_layouts.hpp"

#include <fmt/format.h>

#include "oracle/parameters.hpp"
#include "testcase/stated_lanes.hpp"

namespace clhunt::oracle {
namespace {

using interpreter::Invocation;
using interpreter::SubGroupLayout;

constexpr size_t kWidestSubGroup = 128;

std::vector<size_t> sub_group_sizes(const Invocation& invocation, const Capabilities& device) {
  if (const auto required = required_sub_group_size(invocation.tree, invocation.kernel))
    return {*required};
  const size_t group = interpreter::volume(invocation.geometry.local);
  std::vector<size_t> sizes = {group, invocation.geometry.local[0]};
  for (size_t size = 1; size <= kWidestSubGroup; size *= 2) sizes.push_back(size);
  const auto is_absent = [&](size_t size) {
    return std::ranges::count(device.sub_group_sizes, size) == 0;
  };
  if (!std::ranges::all_of(sizes, is_absent)) std::erase_if(sizes, is_absent);
  // Sizes beyond the group's differ only in what get_max_sub_group_size says, so one will do.
  std::ranges::sort(sizes);
  sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
  const auto beyond = std::ranges::upper_bound(sizes, group);
  if (beyond != sizes.end()) sizes.erase(beyond + 1, sizes.end());
  return sizes;
}

std::vector<SubGroupLayout> layouts_for(const Invocation& invocation, const Capabilities& device) {
  const interpreter::Triple& local = invocation.geometry.local;
  std::vector<SubGroupLayout> layouts;
  for (const size_t size : sub_group_sizes(invocation, device)) {
    layouts.push_back({size, false});
    if (local[0] != interpreter::volume(local) && local[0] % size != 0)
      layouts.push_back({size, true});
  }
  return layouts;
}

// Sums that were grouped differently overlap. Anything else that differs is open.
Allowed in_both_layouts(const Allowed& a, const Allowed& b, Scalar scalar) {
  if (a == b) return a;
  const auto key = [scalar](uint64_t bits) { return order_key(scalar, bits); };
  if (a.kind != Allowed::Kind::Range || b.kind != a.kind || key(a.high) < key(b.low) ||
      key(b.high) < key(a.low)) {
    return {};
  }
  return {a.kind, std::ranges::min(a.low, b.low, {}, key),
          std::ranges::max(a.high, b.high, {}, key)};
}

// False if some lane has become open.
bool merge_expectation(Expectation& kept, const Expectation& other, const Elements& layout) {
  bool agree = true;
  const auto merged = [&](size_t index, const Allowed& own) {
    const Allowed both = in_both_layouts(own, other.lane(index), layout.type.scalar);
    agree = agree && both.kind == own.kind;
    return both;
  };
  if (kept == other) return true;
  if (kept.is_listed() && other.is_listed() && kept.lanes.size() == other.lanes.size()) {
    for (size_t i = 0; i < kept.lanes.size(); ++i) kept.lanes[i] = merged(i, kept.lanes[i]);
    return agree;
  }
  Expectation both = {.name = kept.name, .lanes = {Allowed{}}, .is_derived = true};
  for_each_stated_lane(kept, layout.lane_count(), [&](size_t index, const Allowed& own) {
    if (const Allowed lane = merged(index, own); lane != Allowed{})
      add_to_windows(both.windows, index, lane);
  });
  kept = std::move(both);
  return agree;
}

void merge_outputs(Judgement& kept, Judgement other, const Invocation& invocation) {
  bool agree = kept.expectations.size() == other.expectations.size();
  for (Expectation& expectation : kept.expectations) {
    const auto argument =
        std::ranges::find(invocation.arguments, expectation.name, &Argument::name);
    const auto theirs = std::ranges::find(other.expectations, expectation.name, &Expectation::name);
    if (theirs == other.expectations.end()) continue;
    agree = merge_expectation(expectation, *theirs, *memory_of(**argument)) && agree;
  }
  if (!agree && kept.open_because.empty())
    kept.open_because = invocation.other_local_sizes.empty()
                            ? describe(Cause::SubGroupSize)
                            : "a value that depends on the local size, which the driver chooses";
  for (Judgement* each : {&kept, &other}) {
    if (each->printed) std::ranges::sort(*each->printed);
  }
  if (kept.printed != other.printed) kept.printed.reset();
  kept.is_imprecise = kept.is_imprecise || other.is_imprecise;
}

void add_reach(Judgement& kept, const Judgement& other) {
  const auto raise = [](auto& own, const auto& theirs) {
    for (size_t i = 0; i < std::min(own.size(), theirs.size()); ++i)
      own[i] = std::max(own[i], theirs[i]);
  };
  raise(kept.bytes_reached, other.bytes_reached);
  if (kept.trace) raise(kept.trace->statement_runs, other.trace->statement_runs);
  // Which bytes are used is then not known for all devices.
  const auto is_same = [](const Footprint& a, const Footprint& b) {
    return a.read == b.read && a.written == b.written;
  };
  if (!std::ranges::equal(kept.footprints, other.footprints, is_same)) kept.footprints.clear();
  kept.total_steps += other.total_steps;
}

// One way in which a device may cut the launch up.
struct Cut {
  interpreter::Triple local;
  SubGroupLayout layout;
};

std::vector<Cut> cuts_for(const interpreter::Bytecode& bytecode, Invocation invocation,
                          const Capabilities& device) {
  std::vector<interpreter::Triple> sizes = invocation.other_local_sizes;
  sizes.insert(sizes.begin(), invocation.geometry.local);
  std::vector<Cut> cuts;
  for (const interpreter::Triple& local : sizes) {
    invocation.geometry.local = local;
    if (!bytecode.has_sub_group_functions) {
      cuts.push_back({local});
      continue;
    }
    for (const SubGroupLayout layout : layouts_for(invocation, device))
      cuts.push_back({local, layout});
  }
  return cuts;
}

Judgement depends_on_cut(Judgement faulty, const Cut& cut, const Invocation& invocation) {
  Flaw flaw = faulty.flaws.front();
  flaw.problem = Problem::Imprecise;
  flaw.reason =
      invocation.other_local_sizes.empty()
          ? fmt::format("if the device's sub-groups have {} work-item{}: {}", cut.layout.size,
                        cut.layout.size == 1 ? "" : "s", flaw.reason)
          : fmt::format("if the driver chooses the local size {}: {}",
                        fmt::join(std::span(cut.local).first(invocation.geometry.dimensions), "x"),
                        flaw.reason);
  Judgement judgement = overruled(faulty, std::move(flaw));
  judgement.flaws = std::move(faulty.flaws);
  judgement.flaws.front().reason = judgement.reason;
  return judgement;
}

}  // namespace

Judgement run_in_every_layout(const interpreter::Bytecode& bytecode, Invocation invocation,
                              const Capabilities& device) {
  const std::vector<Cut> cuts = cuts_for(bytecode, invocation, device);
  Judgement kept = run(bytecode, invocation, cuts.front().layout);
  const std::optional<Sample> sample = kept.sample;
  for (const Cut& cut : std::span(cuts).subspan(1)) {
    invocation.geometry.local = cut.local;
    // About as many work-items each time.
    if (sample) {
      invocation.sampled_groups = std::max<size_t>(
          sample->groups * interpreter::volume(cuts.front().local) / interpreter::volume(cut.local),
          1);
    }
    const bool is_faulty = kept.verdict == Verdict::Undefined;
    if (!is_faulty && !kept.has_output) break;
    Judgement other = run(bytecode, invocation, cut.layout);
    add_reach(kept, other);
    other.total_steps = kept.total_steps;
    if (is_faulty != (other.verdict == Verdict::Undefined)) {
      return is_faulty ? depends_on_cut(std::move(kept), cuts.front(), invocation)
                       : depends_on_cut(std::move(other), cut, invocation);
    }
    if (is_faulty) continue;
    if (!other.has_output) return other;
    if (other.verdict == Verdict::Unknown) {
      other.total_steps = 0;
      add_reach(other, kept);
      std::swap(kept, other);
    }
    merge_outputs(kept, std::move(other), invocation);
  }
  return kept;
}

}  // namespace clhunt::oracle
