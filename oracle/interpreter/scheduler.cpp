#include "oracle/interpreter/scheduler.hpp"

#include <fmt/core.h>

#include <utility>

#include "oracle/interpreter/handlers.hpp"

namespace clhunt::oracle::interpreter {
namespace {

constexpr uint64_t kStepsToSwitchItems = 8;
constexpr uint64_t kStepsToSurvive = 1000;
constexpr size_t kMostFaultsSurvived = 200;
// A launch's cost is estimated once it has taken this share of its steps.
constexpr uint64_t kEstimateShare = 32;

// Runs `action`, and gives any fault the place that the work-item is at by then.
template <typename Action>
std::optional<Fault> fault_in(const WorkItem& item, const Action& action) {
  std::optional<Fault> fault;
  try {
    action();
    return fault;
  } catch (const Fault& thrown) {
    fault = thrown;
  } catch (const UndefinedOperation& error) {
    fault.emplace(item.current->site != nullptr ? Problem::BadBuiltinCall : Problem::SignedOverflow,
                  error.what());
  }
  locate(*fault, item);
  return fault;
}

// Where all flaws are wanted, an instruction that does not decide where to go gives an open result.
void survive(WorkItem& item, const Fault& fault) {
  Machine& machine = *item.machine;
  const Instruction& in = *item.current;
  if (!machine.limits.all_flaws || verdict_of(fault.problem) != Verdict::Undefined ||
      in.run == op::fail || ++machine.faults_survived > kMostFaultsSurvived) {
    throw Fault(fault);
  }
  machine.faults.add(fault);
  machine.steps += kStepsToSurvive;
  if (in.jump != 0) {
    // Others would wait for this work-item at their next barrier.
    if (machine.bytecode.has_group_functions) throw Fault(fault);
    item.calls.clear();
    item.promises.clear();
    return;
  }
  if (in.result != kNoRegister) {
    std::fill_n(&item[in.result], in.width, Lane::unknown(Cause::EarlierFault, in.line));
  }
  item.next = &in + 1;
}

// Until the work-item finishes or waits.
void resume(WorkItem& item) {
  uint64_t& steps = item.machine->steps;
  steps += kStepsToSwitchItems;
  while (item.next != nullptr) {
    const std::optional<Fault> fault = fault_in(item, [&] {
      for (const Instruction* next = std::exchange(item.next, nullptr); next != nullptr; ++steps) {
        item.current = next;
        next = next->run(*next, item);
      }
    });
    if (fault) survive(item, *fault);
  }
}

bool on_same_trip(const Instruction& call, const WorkItem& a, const WorkItem& b) {
  return std::ranges::all_of(call.site->loop_counters, [&](Register counter) {
    return a.registers[counter].bits == b.registers[counter].bits;
  });
}

// How `item` is not at the same call as `leader`, or nothing if it is.
std::optional<std::string> divergence(const WorkItem& leader, const WorkItem& item) {
  const Instruction& place = *leader.waiting_at;
  if (item.waiting_at == nullptr) return "has finished";
  if (item.waiting_at != &place) {
    return fmt::format("waits at another call, on line {}", item.waiting_at->line);
  }
  if (item.calls != leader.calls) return "reaches it through other calls";
  if (!on_same_trip(place, leader, item) ||
      !std::ranges::all_of(
          item.calls, [&](const Instruction* call) { return on_same_trip(*call, leader, item); })) {
    return "reaches it on another trip of a loop";
  }
  return std::nullopt;
}

// Carries out the function that `leader` waits at, for all of `items`.
void meet(const WorkItem& leader, std::span<WorkItem> items) {
  const Instruction* place = leader.waiting_at;
  const CallSite& site = *place->site;
  const std::optional<Fault> fault = fault_in(leader, [&] {
    if (leader.machine->unknowns.local_size && !site.name.ends_with("barrier")) {
      reject_inexact(Lane::unknown(Cause::NotGiven, 0), site.name);
    }
    for (WorkItem& item : items) {
      const std::optional<std::string> difference = divergence(leader, item);
      item.takes_part = !difference;
      if (!difference || site.may_diverge) continue;
      Fault divergent(Problem::DivergentBarrier,
                      fmt::format("the whole group must reach this {}, but one work-item {}",
                                  site.name, *difference));
      divergent.work_item = item.global_id;
      divergent.is_in_group = true;
      throw Fault(std::move(divergent));
    }
    site.rendezvous(*place, items);
  });
  if (fault) throw Fault(*fault);
  for (WorkItem& item : items) {
    if (item.takes_part) item.next = std::exchange(item.waiting_at, nullptr) + 1;
  }
}

// Whether `a` waits earlier in the bytecode than `b`, so that it may yet come to where `b` waits.
bool is_behind(const WorkItem& a, const WorkItem& b) {
  for (size_t depth = 0;; ++depth) {
    const Instruction* own = depth < a.calls.size() ? a.calls[depth] : a.waiting_at;
    const Instruction* other = depth < b.calls.size() ? b.calls[depth] : b.waiting_at;
    for (const Register counter : own->site->loop_counters) {
      const uint64_t own_trip = a.registers[counter].bits;
      const uint64_t other_trip = b.registers[counter].bits;
      if (own_trip != other_trip && std::ranges::count(other->site->loop_counters, counter) != 0) {
        return own_trip < other_trip;
      }
    }
    if (own != other || own == a.waiting_at) return own < other;
  }
}

bool meet_in_sub_groups(std::span<WorkItem> items) {
  bool met = false;
  for (size_t first = 0; first < items.size(); first += items[first].sub_group_size) {
    const std::span<WorkItem> members = items.subspan(first, items[first].sub_group_size);
    const WorkItem* leader = nullptr;
    for (const WorkItem& item : members) {
      if (item.waiting_at == nullptr || !item.waiting_at->site->joins_sub_group) continue;
      if (leader == nullptr || is_behind(item, *leader)) leader = &item;
    }
    if (leader == nullptr) continue;
    meet(*leader, members);
    met = true;
  }
  return met;
}

void run_together(std::span<WorkItem> items) {
  while (true) {
    for (WorkItem& item : items) {
      if (item.next != nullptr) resume(item);
    }
    if (meet_in_sub_groups(items)) continue;
    const auto leader = std::ranges::find_if(
        items, [](const WorkItem& item) { return item.waiting_at != nullptr; });
    if (leader == items.end()) return;
    meet(*leader, items);
  }
}

void start_item(WorkItem& item, size_t index, uint32_t number) {
  const Machine& machine = *item.machine;
  const Group& group = machine.group;
  item.number = number;
  item.local_id = unflatten(index, group.size);
  for (size_t axis = 0; axis < 3; ++axis) {
    item.global_id[axis] = machine.geometry.offset[axis] +
                           group.id[axis] * machine.geometry.local[axis] + item.local_id[axis];
  }
  const size_t width = machine.sub_group_layout.size;
  const size_t span = machine.sub_group_layout.span_in(group.size);
  item.sub_group = index / span * ((span + width - 1) / width) + index % span / width;
  item.sub_group_lane = index % span % width;
  item.sub_group_size = std::min(width, span - (index % span - item.sub_group_lane));
  item.has_unfenced_image_write = false;
  item.next = &machine.bytecode.code[machine.bytecode.entry];
}

void start_group(Machine& machine, const Triple& id, std::span<Object* const> local_objects) {
  const Geometry& geometry = machine.geometry;
  Group& group = machine.group;
  group.id = id;
  for (size_t axis = 0; axis < 3; ++axis) {
    group.size[axis] =
        std::min(geometry.local[axis], geometry.global[axis] - id[axis] * geometry.local[axis]);
  }
  group.start_epoch = ++machine.clock;
  group.epochs.fill(++machine.clock);
  for (Object* object : local_objects) {
    object->storage.reset(object->storage.size());
    object->log.reset(object->storage.size());
    machine.steps += object->storage.size() / 16;
  }
}

std::vector<WorkItem> make_items(Machine& machine, const std::vector<Lane>& registers) {
  std::vector<WorkItem> items(resident_items(machine.bytecode, machine.geometry));
  machine.objects.reserve(machine.objects.size() +
                          items.size() * machine.bytecode.private_slots.size());
  for (WorkItem& item : items) {
    item.machine = &machine;
    item.registers = registers;
    item.context.rules = machine.rules;
    item.first_object = static_cast<uint32_t>(machine.objects.size());
    for (const Slot& slot : machine.bytecode.private_slots) {
      machine.objects.push_back({.alignment = slot.alignment, .owner = &item, .name = slot.name});
    }
  }
  return items;
}

// Gives up early on a launch that is heading for the step limit, so that it can be sampled.
void check_estimate(const Machine& machine, size_t groups) {
  const uint64_t limit = machine.limits.steps;
  if (machine.limits.may_sample && machine.groups_done != 0 &&
      machine.steps > limit / kEstimateShare &&
      machine.steps / machine.groups_done > limit / groups) {
    reject_step_limit(machine);
  }
}

}  // namespace

size_t resident_items(const Bytecode& bytecode, const Geometry& geometry) {
  return bytecode.has_group_functions ? volume(geometry.local) : 1;
}

void run_launch(Machine& machine, const std::vector<Lane>& registers) {
  std::vector<WorkItem> items = make_items(machine, registers);
  std::vector<Object*> local_objects;
  for (Object& object : machine.objects) {
    if (object.fence == Fence::Local) local_objects.push_back(&object);
  }
  for (const size_t start : machine.bytecode.initialisers) {
    items.front().next = &machine.bytecode.code[start];
    resume(items.front());
  }

  const Triple groups = machine.geometry.group_counts();
  const size_t wanted = machine.sample ? machine.sample->size() : volume(groups);
  uint32_t started = 0;
  for (size_t& done = machine.groups_done; done < wanted; ++done) {
    machine.steps_before_group = machine.steps;
    check_estimate(machine, wanted);
    start_group(machine, unflatten(machine.sample ? (*machine.sample)[done] : done, groups),
                local_objects);
    const size_t count = volume(machine.group.size);
    for (size_t index = 0; index < count; ++index) {
      WorkItem& item = items[machine.bytecode.has_group_functions ? index : 0];
      start_item(item, index, started++);
      resume(item);
    }
    if (machine.bytecode.has_group_functions) run_together(std::span(items).first(count));
    if (!machine.copies.empty()) {
      throw Fault(Problem::BadBuiltinCall, "the kernel ends without waiting for this copy",
                  machine.copies.front().line);
    }
  }
}

}  // namespace clhunt::oracle::interpreter
