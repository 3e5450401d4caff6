// Checked access to memory through a pointer lane. Everything here throws Fault.
#pragma once

#include "oracle/interpreter/machine.hpp"

namespace clhunt::oracle::interpreter {

struct Reach {
  uint64_t offset = 0;  // from the pointer
  uint64_t size = 0;
  uint32_t alignment = 1;
  AccessKind kind = AccessKind::Read;
  int line = 0;
};

struct Address {
  Object* object = nullptr;
  size_t offset = 0;
};

// The live object that `pointer` points into.
Object& pointee(WorkItem& item, const Lane& pointer);

// Checks the pointer, the bounds, the alignment and the right to write, but not for races.
Address resolve(WorkItem& item, const Lane& pointer, const Reach& reach);

// Throws if the access races with an earlier one or with a copy that is under way.
void check_race(const Machine& machine, const Address& address, const Reach& reach, uint32_t item);

// All the checks, and a record of the access.
Address access(WorkItem& item, const Lane& pointer, const Reach& reach);

// The pointer moved by `count` elements, which must keep it within its object or just past it.
Lane advance(WorkItem& item, const Lane& pointer, int64_t count, uint64_t element_size);

// `strict` applies the aliasing rule, which an access through a union is free of.
void load_lanes(const Address& address, size_t lane_size, Tag tag, bool strict,
                std::span<Lane> lanes, int line);
void store_lanes(const Address& address, size_t lane_size, Tag tag, std::span<const Lane> lanes);

// Copies bytes whose padding is `padding`, which then has no value in the target.
void copy_bytes(const Address& target, const Address& source, size_t size,
                const syntax::Padding& padding);

}  // namespace clhunt::oracle::interpreter
