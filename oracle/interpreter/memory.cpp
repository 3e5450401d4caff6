#include "oracle/interpreter/memory.hpp"

#include <fmt/core.h>

#include "oracle/interpreter/footprints.hpp"
#include "oracle/interpreter/fork.hpp"
#include "oracle/interpreter/promises.hpp"
#include "oracle/interpreter/races.hpp"
#include "oracle/values/integer_bounds.hpp"

namespace clhunt::oracle::interpreter {
namespace {

// A vague access that may fall on more bytes than this is not followed byte by byte.
constexpr size_t kWidestLoggedAccess = 16384;

[[noreturn]] void reject_pointer(const Object& object, const Lane& pointer) {
  if (object_of(pointer) == 0) throw Fault(Problem::InvalidPointer, "a null pointer is used");
  throw Fault(Problem::InvalidPointer,
              fmt::format(object.lifetime != lifetime_of(pointer)
                              ? fmt::runtime("{} is used after its lifetime has ended")
                              : fmt::runtime("{} is private to another work-item"),
                          object.name));
}

[[noreturn]] void reject_bounds(const Object& object, const std::string& what, bool is_past_end) {
  Fault fault(Problem::OutOfBounds, fmt::format("{} is outside the {} bytes of {}", what,
                                                object.storage.size(), object.name));
  if (object.is_argument && is_past_end) fault.overrun_argument = object.position;
  throw Fault(std::move(fault));
}

[[gnu::noinline]] void report_access(WorkItem& item, const Object& object, size_t offset,
                                     const Reach& reach) {
  const auto what = [&] {
    return fmt::format("{} of {} bytes at offset {}",
                       reach.is_lane_store ? "a write" : noun_for(reach), reach.size, offset);
  };
  if (offset + reach.size > object.storage.size()) reject_bounds(object, what(), true);
  if (is_write(reach.kind) && object.read_only) {
    throw Fault(Problem::ReadOnlyWrite, fmt::format("{} is written but is const", object.name));
  }
  if (item.machine->faults.repeats(Problem::Misaligned, item.current->line, 0, false)) return;
  report(item,
         Fault(Problem::Misaligned, fmt::format("{} of {} is not sure to be aligned to {} bytes",
                                                what(), object.name, reach.alignment)));
}

// The run goes on after a fault with a pointer that names nothing.
bool is_lost(const Lane& pointer) {
  return pointer.cause == Cause::EarlierFault && !is_vague(pointer);
}

Address stand_in(Machine& machine, const Object* original, const Reach& reach, Cause cause) {
  Object& object = machine.elsewhere[is_write(reach.kind) ? 1 : 0];
  object.storage.reset(reach.size);
  object.storage.open(0, reach.size, cause);
  object.is_argument = original != nullptr && original->is_output();
  object.space = syntax::AddressSpace::Global;
  return {&object, 0};
}

// Makes the bytes ready for the access.
void prepare_bytes(WorkItem& item, Object& object, size_t offset, size_t size, AccessKind kind) {
  Machine& machine = *item.machine;
  if (object.storage.touch(offset, size)) check_footprint(machine);
  if (machine.limits.footprints) note_use(machine, {&object, offset}, size, kind);
  if (!is_write(kind)) return;
  object.written = true;
  remember(item, object, offset, size);
  // Work-items that an unknown launch may have write here too.
  if (machine.unknowns.launch() && object.fence != Fence::None) object.open = Cause::NotGiven;
}

// The first byte of an exact access, after its checks.
Address checked_address(WorkItem& item, const Lane& pointer, const Reach& reach) {
  Object& object = pointee(item, pointer);
  const size_t offset = least_offset(pointer) + reach.offset;
  if (offset + reach.size > object.storage.size() ||
      (((offset | object.alignment) & (reach.alignment - 1)) != 0 && !is_vague(pointer)) ||
      (object.read_only && is_write(reach.kind))) {
    report_access(item, object, offset, reach);
  }
  object.bytes_reached = std::max(object.bytes_reached, offset + reach.size);
  object.written = object.written || is_write(reach.kind);
  const Address address = byte_in(*item.machine, object, offset);
  prepare_bytes(item, *address.object, address.offset, reach.size, reach.kind);
  return address;
}

void log_access(WorkItem& item, const Address& address, const Reach& reach, const Access& now,
                const Access& recorded) {
  check_race(item, address, reach, now);
  address.object->log.record(reach.kind, address.offset, reach.size,
                             {recorded, item.machine->group.start_epoch});
}

bool holds_unset_bytes(const Address& address, size_t size) {
  for (size_t at = address.offset; at < address.offset + size; ++at) {
    if (address.object->storage.state(at) == Storage::State::Uninitialised) return true;
  }
  return false;
}

// A read gives an open value, and a write opens every byte that it may fall on.
[[gnu::noinline]] Address vague_access(WorkItem& item, const Lane& pointer, Reach reach) {
  Machine& machine = *item.machine;
  if (is_lost(pointer)) return stand_in(machine, nullptr, reach, pointer.cause);
  const Address first = checked_address(item, pointer, reach);
  Object& object = *first.object;
  const Address result = stand_in(machine, &object, reach, pointer.cause);
  if (reach.size == 0) return result;
  const size_t end = greatest_offset(pointer) + reach.offset + reach.size;
  Object& named = pointee(item, pointer);
  if (end > named.storage.size()) {
    doubt(item, pointer, "goes into an address, which may be out of bounds");
  } else if (!machine.doubt) {
    named.bytes_reached = std::max(named.bytes_reached, end);
  }
  const size_t span = std::min(end, named.storage.size()) + named.offset_in_holder - first.offset;
  if (machine.limits.footprints) note_use(machine, first, span, reach.kind);
  const bool is_followed = object.fence == Fence::None || span <= kWidestLoggedAccess;
  const bool is_given = object.is_argument && object.fence != Fence::Local;
  if (is_followed && (is_write(reach.kind) || !object.read_only)) {
    reach.size = span;
    prepare_bytes(item, object, first.offset, span, reach.kind);
    machine.steps += span / 8;
    if (reach.kind != AccessKind::Write && !is_given && !object.open &&
        holds_unset_bytes(first, span)) {
      doubt(item, pointer, "goes into an address, which may hold no value");
    }
    if (is_write(reach.kind)) object.storage.open(first.offset, span, pointer.cause);
  }
  if (object.fence == Fence::None || object.read_only) return result;
  if (is_atomic(reach.kind) || (!is_followed && is_write(reach.kind))) {
    open_object(machine, object, pointer.cause);
  }
  if (!is_followed && reach.kind == AccessKind::Write) {
    doubt(item, pointer, "goes into an address, which another work-item may use too");
  }
  object.is_vaguely_read = object.is_vaguely_read || (!is_followed && !is_write(reach.kind));
  Access now = access_by(item, object, reach.line);
  now.is_uncertain = true;
  reach.stored = {};
  log_access(item, first, reach, now, now);
  return result;
}

void check_output_bytes(const Address& target, size_t size) {
  const Storage& storage = target.object->storage;
  for (size_t at = target.offset; at < target.offset + size; ++at) {
    if (storage.state(at) == Storage::State::Padding) continue;
    const Lane byte = storage.load(at, 1, 0);
    if (byte.is_indeterminate()) reject_inexact(byte, "the output");
  }
}

Address known_or_stand_in(Machine& machine, const Address& address, const Reach& reach) {
  const std::optional<Cause>& open = address.object->open;
  return open ? stand_in(machine, address.object, reach, *open) : address;
}

}  // namespace

Object& pointee(WorkItem& item, const Lane& pointer) {
  if (!is_vague(pointer)) exact_bits(pointer, "an address");
  Object& object = item.machine->objects[object_of(pointer)];
  if (object_of(pointer) == 0 || object.lifetime != lifetime_of(pointer) ||
      (object.owner != nullptr && object.owner != &item)) {
    reject_pointer(object, pointer);
  }
  return object;
}

Address resolve(WorkItem& item, const Lane& pointer, const Reach& reach) {
  if (!pointer.is_exact()) return vague_access(item, pointer, reach);
  return known_or_stand_in(*item.machine, checked_address(item, pointer, reach), reach);
}

Address access(WorkItem& item, const Lane& pointer, const Reach& reach,
               std::optional<Access> actor) {
  if (!pointer.is_exact()) return vague_access(item, pointer, reach);
  const Address address = checked_address(item, pointer, reach);
  if (!item.promises.empty()) check_promises(item, pointer, address, reach);
  if (address.object->fence != Fence::None && reach.size != 0) {
    Access now = access_by(item, *address.object, reach.line);
    if (actor) now.item = actor->item;
    log_access(item, address, reach, now, actor.value_or(now));
  }
  return known_or_stand_in(*item.machine, address, reach);
}

void open_object(Machine& machine, Object& object, Cause cause) {
  if (object.open) return;
  object.open = cause;
  machine.hindsight.open_objects.emplace(&object - machine.objects.data(), cause);
  machine.must_rerun = true;
}

Lane advance(WorkItem& item, const Lane& pointer, int64_t count, uint64_t element_size) {
  if (count == 0) return pointer;
  if (!pointer.is_exact()) {
    return advance_vaguely(item, pointer, Scalar::Long, Lane::exact(count), {element_size});
  }
  Object& object = pointee(item, pointer);
  int64_t offset = 0;
  if (__builtin_mul_overflow(count, element_size, &offset) ||
      __builtin_add_overflow(offset, pointer.bits, &offset)) {
    reject_bounds(object, fmt::format("a pointer moved by {} elements", count), false);
  }
  if (static_cast<uint64_t>(offset) > object.storage.size()) {
    reject_bounds(object, fmt::format("a pointer to offset {}", offset), offset > 0);
  }
  object.bytes_reached = std::max(object.bytes_reached, static_cast<size_t>(offset));
  Lane moved = pointer;
  moved.bits = static_cast<uint64_t>(offset);
  return moved;
}

Lane advance_vaguely(WorkItem& item, const Lane& pointer, Scalar type, const Lane& count,
                     const Stride& stride) {
  if (count.is_indeterminate()) reject_inexact(count, "an address");
  if (is_lost(pointer) || is_lost(count)) return Lane::unknown(Cause::EarlierFault, 0);
  const Object& object = pointee(item, pointer);
  const Lane& origin = count.is_exact() ? pointer : count;
  const auto keep_within = [&](Bounds& bounds, Wide most) {
    if (Bounds{0, most}.contains(bounds)) return;
    doubt(item, origin, "goes into an address, which may be out of bounds");
    bounds = {std::clamp<Wide>(bounds.low, 0, most), std::clamp<Wide>(bounds.high, 0, most)};
  };
  Bounds steps = bounds_of(type, count);
  if (stride.limit != 0) keep_within(steps, stride.limit - 1);
  if (stride.backwards) steps = {-steps.high, -steps.low};
  const Wide size = std::min<uint64_t>(stride.element_size, UINT32_MAX);
  Bounds offsets = {least_offset(pointer) + steps.low * size,
                    greatest_offset(pointer) + steps.high * size};
  keep_within(offsets, object.storage.size());
  const Lane open = opaque(origin, item.current->line);
  return vague_pointer(pointer, static_cast<uint64_t>(offsets.low),
                       static_cast<uint64_t>(offsets.high), open);
}

void check_aliasing(WorkItem& item, const Address& address, size_t lane_size, Tag tag,
                    size_t lanes) {
  if (tag == Tag::Any || !address.object->written) return;
  for (size_t start = address.offset; start < address.offset + lanes * lane_size;
       start += lane_size) {
    for (const size_t offset : {start, start + lane_size - 1}) {
      const Tag written = address.object->storage.tag(offset);
      if (written == tag || written == Tag::Any) continue;
      if (item.machine->faults.repeats(Problem::Aliasing, item.current->line, 0, false)) return;
      return report(
          item, Fault(Problem::Aliasing,
                      fmt::format("{} was written as {} and is read as {}", address.object->name,
                                  describe(written), describe(tag))));
    }
  }
}

void load_lanes(const Address& address, size_t lane_size, Tag tag, std::span<Lane> lanes,
                int line) {
  const Storage& storage = address.object->storage;
  size_t offset = address.offset;
  for (Lane& lane : lanes) {
    lane = storage.load(offset, lane_size, line);
    // The bits of an address are not known, and no other bits make one.
    const bool is_null = lane.bits == 0 && lane.high == 0;
    if ((tag == Tag::Pointer) != (storage.tag(offset) == Tag::Pointer) &&
        (!lane.is_opaque() || is_vague(lane)) && !is_null) {
      lane = Lane::unknown(Cause::ImplementationDefined, line);
    }
    offset += lane_size;
  }
}

void store_lanes(WorkItem& item, const Address& address, size_t lane_size, Tag tag,
                 std::span<const Lane> lanes) {
  size_t offset = address.offset;
  for (const Lane& lane : lanes) {
    if (lane.is_opaque() && address.object->is_output()) {
      if (lane.is_indeterminate()) reject_inexact(lane, "the output");
      if (lane.cause == Cause::PerhapsIndeterminate) doubt(item, lane, "reaches the output");
    }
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
