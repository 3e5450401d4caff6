// Barriers, fences and asynchronous copies.
#include <fmt/core.h>

#include "oracle/builtins/stateful/bind.hpp"

namespace clhunt::oracle::stateful {
namespace {

constexpr uint64_t fence_flag(Fence fence) { return uint64_t{1} << static_cast<int>(fence); }

// A fence orders nothing between work-items by itself.
const Instruction* work_item_fence(const Instruction& in, WorkItem& item) {
  if ((exact_bits(argument(in, item, 0), in.site->name) & fence_flag(Fence::Image)) != 0) {
    item.has_unfenced_image_write = false;
  }
  return &in + 1;
}

void group_barrier(const Instruction& in, std::span<WorkItem> items) {
  Machine& machine = *items.front().machine;
  const uint64_t flags = uniform_argument(in, items, 0).bits;
  if (flags >= fence_flag(Fence::None)) {
    throw Fault(Problem::BadBuiltinCall, fmt::format("{} is not a set of fence flags", flags));
  }
  for (const Fence fence : {Fence::Local, Fence::Global, Fence::Image}) {
    if ((flags & fence_flag(fence)) != 0) {
      machine.group.epochs[static_cast<size_t>(fence)] = ++machine.clock;
    }
  }
  for (WorkItem& item : items) work_item_fence(in, item);
}

void sub_group_barrier(const Instruction& in, std::span<WorkItem> items) {
  uniform_argument(in, items, 0);
  items.front().machine->met_sub_group_barrier = true;
}

struct CopySide {
  Lane pointer;
  size_t stride = 0;  // in bytes
  AccessKind kind = AccessKind::Read;
};

// The copy is done at once. It races with what the group has done since its last barrier, and
// stays pending until it is waited for; from then on it precedes all that the group does.
Address touch_element(const Instruction& in, WorkItem& item, const CopySide& side, size_t index,
                      const syntax::Type& element) {
  return access(item, advance(item, side.pointer, static_cast<int64_t>(index), side.stride),
                {0, element.size, element.alignment, side.kind, in.line},
                Access{item.machine->group.start_epoch, kWholeGroup, in.line});
}

void async_copy(const Instruction& in, std::span<WorkItem> items) {
  WorkItem& item = items.front();
  Machine& machine = *item.machine;
  const syntax::Type& element = target_type(in, item, 0);
  const size_t last = in.site->arguments.size() - 1;
  const size_t count = uniform_argument(in, items, 2).bits;
  const size_t stride = last == 4 ? uniform_argument(in, items, 3).bits : 1;
  if (stride == 0 || stride > UINT32_MAX) {
    throw Fault(Problem::BadBuiltinCall, fmt::format("a copy has the stride {}", stride));
  }
  const bool gathers = element.space == syntax::AddressSpace::Local;
  const CopySide target = {uniform_argument(in, items, 0), element.size * (gathers ? 1 : stride),
                           AccessKind::Write};
  const CopySide source = {uniform_argument(in, items, 1), element.size * (gathers ? stride : 1),
                           AccessKind::Read};
  for (size_t i = 0; i < count; ++i) {
    const Address from = touch_element(in, item, source, i, element);
    copy_bytes(touch_element(in, item, target, i, element), from, element.size,
               padding_of(machine.tree, element, syntax::UnionMembers::All));
  }
  machine.steps += 16 * count;

  const uint64_t given = uniform_argument(in, items, last).bits;
  if (given != 0 && std::ranges::count(machine.copies, given, &PendingCopy::event) == 0) {
    throw Fault(Problem::BadBuiltinCall, "a copy is given an event that is not pending");
  }
  const uint64_t event = given != 0 ? given : ++machine.last_event;
  for (const CopySide& side : {source, target}) {
    const Address start =
        byte_in(machine, machine.objects[object_of(side.pointer)], side.pointer.bits);
    machine.copies.push_back({event, start.object, start.offset, element.size, side.stride, count,
                              is_write(side.kind), in.line});
  }
  for (WorkItem& each : items) each[in.result] = Lane::exact(event);
}

uint64_t listed_event(const Instruction& in, WorkItem& item, size_t index) {
  const size_t size = target_type(in, item, 1).size;
  const Address address =
      access(item, argument(in, item, 1), {index * size, size, 1, AccessKind::Read, in.line});
  return exact_bits(address.object->storage.load(address.offset, size, in.line), in.site->name);
}

void wait_for_events(const Instruction& in, std::span<WorkItem> items) {
  const size_t count = uniform_argument(in, items, 0).bits;
  for (size_t i = 0; i < count; ++i) {
    const uint64_t event = listed_event(in, items.front(), i);
    for (WorkItem& item : items) {
      if (listed_event(in, item, i) != event) {
        throw Fault(Problem::DivergentBarrier,
                    "the work-items of a group wait for different events");
      }
    }
    std::erase_if(items.front().machine->copies,
                  [event](const PendingCopy& copy) { return copy.event == event; });
  }
}

}  // namespace

bool bind_synchronisation(CallSite& site, Instruction& instruction) {
  const std::string_view name = site.name;
  if (name.ends_with("mem_fence") || name == "atomic_work_item_fence") {
    instruction.run = work_item_fence;
    return true;
  }
  if (name == "barrier" || name == "work_group_barrier") site.rendezvous = group_barrier;
  if (name == "sub_group_barrier") site.rendezvous = sub_group_barrier;
  if (name == "wait_group_events") site.rendezvous = wait_for_events;
  if (name == "async_work_group_copy" || name == "async_work_group_strided_copy") {
    site.rendezvous = async_copy;
  }
  if (site.rendezvous == nullptr) return false;
  site.joins_sub_group = name == "sub_group_barrier";
  instruction.run = wait_for_others;
  return true;
}

}  // namespace clhunt::oracle::stateful
