#include "oracle/interpreter/scheduler.hpp"

#include <fmt/core.h>

#include <utility>

namespace clhunt::oracle::interpreter {
namespace {

constexpr uint64_t kStepsToSwitchItems = 8;

// Runs `action`, and gives any fault the place of `at` as it is by then.
template <typename Action>
void attribute_faults(const Instruction* const& at, const WorkItem& item, const Action& action) {
  const auto locate = [&](Fault& fault) {
    fault.line = at->line;
    fault.file = at->file;
    if (!fault.work_item) fault.work_item = item.global_id;
  };
  try {
    action();
  } catch (Fault& fault) {
    locate(fault);
    throw;
  } catch (const UndefinedOperation& error) {
    Fault fault(at->site != nullptr ? Problem::BadBuiltinCall : Problem::SignedOverflow,
                error.what());
    locate(fault);
    throw Fault(std::move(fault));
  }
}

// Until the work-item finishes or waits.
void resume(WorkItem& item) {
  const Instruction* current = std::exchange(item.next, nullptr);
  uint64_t& steps = item.machine->steps;
  steps += kStepsToSwitchItems;
  attribute_faults(current, item, [&] {
    for (const Instruction* next = current; next != nullptr; ++steps) {
      current = next;
      next = next->run(*next, item);
    }
  });
}

bool on_same_trip(const Instruction& call, const WorkItem& a, const WorkItem& b) {
  return std::ranges::all_of(call.site->loop_counters, [&](Register counter) {
    return a.registers[counter].bits == b.registers[counter].bits;
  });
}

void require_convergence(const WorkItem& leader, const WorkItem& item) {
  const Instruction& place = *leader.waiting_at;
  std::string difference;
  if (item.waiting_at == nullptr) {
    difference = "has finished";
  } else if (item.waiting_at != &place) {
    difference = fmt::format("waits at another call, on line {}", item.waiting_at->line);
  } else if (item.calls != leader.calls) {
    difference = "reaches it through other calls";
  } else if (!on_same_trip(place, leader, item) ||
             !std::ranges::all_of(item.calls, [&](const Instruction* call) {
               return on_same_trip(*call, leader, item);
             })) {
    difference = "reaches it on another trip of a loop";
  } else {
    return;
  }
  Fault fault(Problem::DivergentBarrier,
              fmt::format("the whole group must reach this {}, but one work-item {}",
                          place.site->name, difference));
  fault.work_item = item.global_id;
  throw Fault(std::move(fault));
}

// Carries out the function that `leader` waits at, for all of `items`.
void meet(const WorkItem& leader, std::span<WorkItem> items) {
  const Instruction* place = leader.waiting_at;
  attribute_faults(place, leader, [&] {
    for (const WorkItem& item : items) require_convergence(leader, item);
    place->site->rendezvous(*place, items);
  });
  for (WorkItem& item : items) item.next = std::exchange(item.waiting_at, nullptr) + 1;
}

bool meet_in_sub_groups(std::span<WorkItem> items) {
  bool met = false;
  for (size_t first = 0; first < items.size(); first += items[first].sub_group_size) {
    const std::span<WorkItem> members = items.subspan(first, items[first].sub_group_size);
    const auto leader = std::ranges::find_if(members, [](const WorkItem& item) {
      return item.waiting_at != nullptr && item.waiting_at->site->joins_sub_group;
    });
    if (leader == members.end()) continue;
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

Triple unflatten(size_t index, const Triple& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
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
  item.next = &machine.program.code[machine.program.entry];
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
  std::vector<WorkItem> items(resident_items(machine.program, machine.geometry));
  machine.objects.reserve(machine.objects.size() +
                          items.size() * machine.program.private_slots.size());
  for (WorkItem& item : items) {
    item.machine = &machine;
    item.registers = registers;
    item.context.rules = machine.rules;
    item.first_object = static_cast<uint32_t>(machine.objects.size());
    for (const Slot& slot : machine.program.private_slots) {
      machine.objects.push_back({.alignment = slot.alignment, .owner = &item, .name = slot.name});
    }
  }
  return items;
}

}  // namespace

size_t resident_items(const Program& program, const Geometry& geometry) {
  return program.has_group_functions ? volume(geometry.local) : 1;
}

void run_launch(Machine& machine, const std::vector<Lane>& registers) {
  std::vector<WorkItem> items = make_items(machine, registers);
  std::vector<Object*> local_objects;
  for (Object& object : machine.objects) {
    if (object.fence == Fence::Local) local_objects.push_back(&object);
  }
  for (const size_t start : machine.program.initialisers) {
    items.front().next = &machine.program.code[start];
    resume(items.front());
  }

  const Geometry& geometry = machine.geometry;
  const Triple groups = {geometry.groups(0), geometry.groups(1), geometry.groups(2)};
  uint32_t started = 0;
  for (size_t group = 0; group < volume(groups); ++group) {
    start_group(machine, unflatten(group, groups), local_objects);
    const size_t count = volume(machine.group.size);
    for (size_t index = 0; index < count; ++index) {
      WorkItem& item = items[machine.program.has_group_functions ? index : 0];
      start_item(item, index, started++);
      resume(item);
    }
    if (machine.program.has_group_functions) run_together(std::span(items).first(count));
    if (!machine.copies.empty()) {
      throw Fault(Problem::BadBuiltinCall, "the kernel ends without waiting for this copy",
                  machine.copies.front().line);
    }
  }
}

}  // namespace clhunt::oracle::interpreter
