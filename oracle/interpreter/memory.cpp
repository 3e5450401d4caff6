#include "oracle/interpreter/memory.hpp"

#include <fmt/core.h>

namespace clhunt::oracle::interpreter {
namespace {

std::string_view noun_for(AccessKind kind) {
  constexpr std::array<std::string_view, 4> kNouns = {"a read", "a write", "an atomic read",
                                                      "an atomic write"};
  return kNouns.at(static_cast<size_t>(kind));
}

[[noreturn]] void reject_pointer(const Object& object, const Lane& pointer) {
  if (object_of(pointer) == 0) throw Fault(Problem::InvalidPointer, "a null pointer is used");
  throw Fault(Problem::InvalidPointer,
              fmt::format(object.lifetime != lifetime_of(pointer)
                              ? fmt::runtime("{} is used after its lifetime has ended")
                              : fmt::runtime("{} is private to another work-item"),
                          object.name));
}

[[noreturn]] void reject_bounds(const Object& object, const std::string& what, int64_t end) {
  Fault fault(Problem::OutOfBounds, fmt::format("{} is outside the {} bytes of {}", what,
                                                object.storage.size(), object.name));
  if (object.is_argument && end > 0) {
    fault.shortfall = {std::string(object.name), static_cast<size_t>(end)};
  }
  throw Fault(std::move(fault));
}

[[noreturn]] void reject_access(const Object& object, size_t offset, const Reach& reach) {
  const std::string what =
      fmt::format("{} of {} bytes at offset {}", noun_for(reach.kind), reach.size, offset);
  if (offset + reach.size > object.storage.size()) {
    reject_bounds(object, what, static_cast<int64_t>(offset + reach.size));
  }
  if (is_write(reach.kind) && object.read_only) {
    throw Fault(Problem::ReadOnlyWrite, fmt::format("{} is written but is const", object.name));
  }
  throw Fault(Problem::Misaligned, fmt::format("{} of {} is not sure to be aligned to {} bytes",
                                               what, object.name, reach.alignment));
}

[[noreturn]] void reject_race(const Machine& machine, const Address& address, const Reach& reach,
                              const std::string& other) {
  const std::string reason =
      fmt::format("data race: {} of {} at offset {} is not ordered with {}", noun_for(reach.kind),
                  address.object->name, address.offset, other);
  if (machine.met_sub_group_barrier) {
    throw Fault(Problem::Unsupported, reason + ", unless a sub-group barrier orders them");
  }
  throw Fault(Problem::DataRace, reason);
}

bool overlaps(const PendingCopy& copy, const Address& address, size_t size) {
  if (copy.object != address.object || address.offset + size <= copy.offset) return false;
  const size_t distance = address.offset > copy.offset ? address.offset - copy.offset : 0;
  const size_t next = distance / copy.stride + (distance % copy.stride < copy.element_size ? 0 : 1);
  return next < copy.count && copy.offset + next * copy.stride < address.offset + size;
}

Moment moment_of(const Machine& machine, const Object& object, uint32_t item, int line) {
  return {{machine.group.epochs[static_cast<size_t>(object.fence)], item, line},
          machine.group.start_epoch};
}

void check_aliasing(const Address& address, size_t offset, Tag tag) {
  const Tag written = address.object->storage.tag(offset);
  if (written == tag || written == Tag::Any) return;
  throw Fault(Problem::Aliasing,
              fmt::format("{} was written as {} and is read as {}", address.object->name,
                          describe(written), describe(tag)));
}

void check_output_bytes(const Address& target, size_t size) {
  const Storage& storage = target.object->storage;
  for (size_t at = target.offset; at < target.offset + size; ++at) {
    if (storage.state(at) == Storage::State::Padding) continue;
    const Lane byte = storage.load(at, 1, 0);
    if (byte.is_indeterminate()) reject_inexact(byte, "the output");
  }
}

}  // namespace

Object& pointee(WorkItem& item, const Lane& pointer) {
  exact_bits(pointer, "an address");
  Object& object = item.machine->objects[object_of(pointer)];
  if (object_of(pointer) == 0 || object.lifetime != lifetime_of(pointer) ||
      (object.owner != nullptr && object.owner != &item)) {
    reject_pointer(object, pointer);
  }
  return object;
}

Address resolve(WorkItem& item, const Lane& pointer, const Reach& reach) {
  Object& object = pointee(item, pointer);
  const size_t offset = pointer.bits + reach.offset;
  if (offset + reach.size > object.storage.size() ||
      (((offset | object.alignment) & (reach.alignment - 1)) != 0 &&
       !item.machine->limits.overlook_faults) ||
      (object.read_only && is_write(reach.kind))) {
    reject_access(object, offset, reach);
  }
  object.written = object.written || is_write(reach.kind);
  return {&object, offset};
}

void check_race(const Machine& machine, const Address& address, const Reach& reach, uint32_t item) {
  const Object& object = *address.object;
  if (!object.written || machine.limits.overlook_faults) return;
  const Moment now = moment_of(machine, object, item, reach.line);
  if (const auto conflict = object.log.find_conflict(reach.kind, address.offset, reach.size, now)) {
    const bool same_group = conflict->access.epoch >= now.group_start;
    reject_race(machine, address, reach,
                fmt::format("{} by {} on line {}", noun_for(conflict->kind),
                            same_group ? "a work-item of the group" : "another group",
                            conflict->access.line));
  }
  for (const PendingCopy& copy : machine.copies) {
    if ((copy.writes || is_write(reach.kind)) && overlaps(copy, address, reach.size)) {
      reject_race(machine, address, reach, fmt::format("the copy begun on line {}", copy.line));
    }
  }
}

Address access(WorkItem& item, const Lane& pointer, const Reach& reach) {
  const Address address = resolve(item, pointer, reach);
  Object& object = *address.object;
  if (object.fence != Fence::None && reach.size != 0) {
    check_race(*item.machine, address, reach, item.number);
    object.log.record(reach.kind, address.offset, reach.size,
                      moment_of(*item.machine, object, item.number, reach.line));
  }
  return address;
}

Lane advance(WorkItem& item, const Lane& pointer, int64_t count, uint64_t element_size) {
  if (count == 0) return pointer;
  const Object& object = pointee(item, pointer);
  int64_t offset = 0;
  if (__builtin_mul_overflow(count, element_size, &offset) ||
      __builtin_add_overflow(offset, pointer.bits, &offset)) {
    reject_bounds(object, fmt::format("a pointer moved by {} elements", count), 0);
  }
  if (static_cast<uint64_t>(offset) > object.storage.size()) {
    reject_bounds(object, fmt::format("a pointer to offset {}", offset), offset);
  }
  Lane moved = pointer;
  moved.bits = static_cast<uint64_t>(offset);
  return moved;
}

void load_lanes(const Address& address, size_t lane_size, Tag tag, bool strict,
                std::span<Lane> lanes, int line) {
  const Storage& storage = address.object->storage;
  size_t offset = address.offset;
  for (Lane& lane : lanes) {
    if (strict && tag != Tag::Any && address.object->written) {
      check_aliasing(address, offset, tag);
      check_aliasing(address, offset + lane_size - 1, tag);
    }
    lane = storage.load(offset, lane_size, line);
    // The bits of an address are not known, and no other bits make one.
    const bool is_null = lane.bits == 0 && lane.high == 0;
    if ((tag == Tag::Pointer) != (storage.tag(offset) == Tag::Pointer) && !lane.is_opaque() &&
        !is_null) {
      lane = Lane::unknown(Cause::ImplementationDefined, line);
    }
    offset += lane_size;
  }
}

void store_lanes(const Address& address, size_t lane_size, Tag tag, std::span<const Lane> lanes) {
  size_t offset = address.offset;
  for (const Lane& lane : lanes) {
    if (lane.is_indeterminate() && address.object->is_output()) reject_inexact(lane, "the output");
    address.object->storage.store(offset, lane_size, lane, tag);
    offset += lane_size;
  }
}

void copy_bytes(const Address& target, const Address& source, size_t size,
                const syntax::Padding& padding) {
  Storage& storage = target.object->storage;
  if (target.object != source.object || target.offset != source.offset) {
    if (target.object == source.object && target.offset < source.offset + size &&
        source.offset < target.offset + size) {
      throw Fault(Problem::Aliasing, "the two sides of a copy overlap in part");
    }
    storage.copy(target.offset, source.object->storage, source.offset, size);
  }
  for (const syntax::ByteSpan& gap : padding.gaps) {
    storage.fill(target.offset + gap.offset, gap.size, Storage::State::Padding);
  }
  // A union need not fill its room, so bytes without a value are no fault there.
  if (target.object->is_output() && !padding.has_union) check_output_bytes(target, size);
}

}  // namespace clhunt::oracle::interpreter
