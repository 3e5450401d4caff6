#include "oracle/sub_group_layouts.hpp"

#include <fmt/core.h>

#include "oracle/parameters.hpp"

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
bool merge_expectation(Expectation& kept, const Expectation& other, Scalar scalar) {
  bool agree = true;
  const auto merge = [&](std::vector<Allowed>& lanes, size_t first) {
    for (size_t i = 0; i < lanes.size(); ++i) {
      const Allowed both = in_both_layouts(lanes[i], other.lane(first + i), scalar);
      agree = agree && both.kind == lanes[i].kind;
      lanes[i] = both;
    }
  };
  for (Window& window : kept.windows) merge(window.lanes, window.first);
  if (kept.lanes.size() == other.lanes.size() && other.windows.empty()) {
    merge(kept.lanes, 0);
  } else if (kept.windows.empty()) {
    kept.lanes = {Allowed{}};
    agree = false;
  }
  return agree;
}

void merge_outputs(Judgement& kept, Judgement other, const Invocation& invocation) {
  bool agree = kept.expectations.size() == other.expectations.size();
  for (Expectation& expectation : kept.expectations) {
    const auto argument =
        std::ranges::find(invocation.arguments, expectation.name, &Argument::name);
    const auto theirs = std::ranges::find(other.expectations, expectation.name, &Expectation::name);
    if (theirs == other.expectations.end()) continue;
    agree = merge_expectation(expectation, *theirs, memory_of(**argument)->type.scalar) && agree;
  }
  if (!agree && kept.open_because.empty()) kept.open_because = describe(Cause::SubGroupSize);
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
  kept.total_steps += other.total_steps;
}

Judgement depends_on_layout(Judgement faulty, SubGroupLayout layout) {
  Flaw flaw = faulty.flaws.front();
  flaw.problem = Problem::Imprecise;
  flaw.reason = fmt::format("if the device's sub-groups have {} work-item{}: {}", layout.size,
                            layout.size == 1 ? "" : "s", flaw.reason);
  Judgement judgement = overruled(faulty, std::move(flaw));
  judgement.flaws = std::move(faulty.flaws);
  judgement.flaws.front().reason = judgement.reason;
  return judgement;
}

}  // namespace

Judgement run_in_every_layout(const interpreter::Bytecode& bytecode, Invocation invocation,
                              const Capabilities& device) {
  if (!bytecode.has_sub_group_functions) return run(bytecode, invocation, {});
  const std::vector<SubGroupLayout> layouts = layouts_for(invocation, device);
  Judgement kept = run(bytecode, invocation, layouts.front());
  if (kept.sample) invocation.sampled_groups = kept.sample->groups;
  for (const SubGroupLayout layout : std::span(layouts).subspan(1)) {
    const bool is_faulty = kept.verdict == Verdict::Undefined;
    if (!is_faulty && !kept.has_output) break;
    Judgement other = run(bytecode, invocation, layout);
    add_reach(kept, other);
    other.total_steps = kept.total_steps;
    if (is_faulty != (other.verdict == Verdict::Undefined)) {
      return is_faulty ? depends_on_layout(std::move(kept), layouts.front())
                       : depends_on_layout(std::move(other), layout);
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
