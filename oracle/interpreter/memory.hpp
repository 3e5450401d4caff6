// Checked access to memory through a pointer lane. Everything here may throw Fault.
#pragma once

#include "oracle/interpreter/machine.hpp"

namespace clhunt::oracle::interpreter {

struct Reach {
  uint64_t offset = 0;  // from the pointer
  uint64_t size = 0;
  uint32_t alignment = 1;
  AccessKind kind = AccessKind::Read;
  int line = 0;
  std::span<const Lane> stored;  // of a plain store, to describe a race
  bool is_lane_store = false;
};

// Where the contents are not known, or the pointer is vague, this names a stand-in that is open.
struct Address {
  Object* object = nullptr;
  size_t offset = 0;
};

// The live object that `pointer`, which may be vague, points into.
Object& pointee(WorkItem& item, const Lane& pointer);

// Where the byte at `offset` of the object is kept.
inline Address byte_in(Machine& machine, Object& object, size_t offset) {
  if (object.holder == 0) return {&object, offset};
  return {&machine.objects[object.holder], object.offset_in_holder + offset};
}

// Checks the pointer, the bounds, the alignment and the right to write, but not for races.
Address resolve(WorkItem& item, const Lane& pointer, const Reach& reach);

// All the checks, and a record of the access. `actor` is the work-item, unless it is given.
Address access(WorkItem& item, const Lane& pointer, const Reach& reach,
               std::optional<Access> actor = std::nullopt);

// From now on, and from the start of a repeated run, nothing is known of the object's contents.
void open_object(Machine& machine, Object& object, Cause cause);

// The pointer moved by `count` elements, which must keep it within its object or just past it.
Lane advance(WorkItem& item, const Lane& pointer, int64_t count, uint64_t element_size);

struct Stride {
  uint64_t element_size = 1;
  bool backwards = false;
  uint64_t limit = 0;  // that the count must stay below, unless it is 0
};
// The same for a count of `type` that may have no single value.
Lane advance_vaguely(WorkItem& item, const Lane& pointer, Scalar type, const Lane& count,
                     const Stride& stride);

// An access through a union or characters is free of this rule.
void check_aliasing(WorkItem& item, const Address& address, size_t lane_size, Tag tag,
                    size_t lanes);
void load_lanes(const Address& address, size_t lane_size, Tag tag, std::span<Lane> lanes, int line);
void store_lanes(WorkItem& item, const Address& address, size_t lane_size, Tag tag,
                 std::span<const Lane> lanes);

// Copies bytes whose padding is `padding`, which then has no value in the target.
void copy_bytes(const Address& target, const Address& source, size_t size,
                const syntax::Padding& padding);

}  // namespace clhunt::oracle::interpreter
