#include <fmt/core.h>

#include "oracle/interpreter/fork.hpp"
#include "oracle/interpreter/handlers.hpp"
#include "oracle/interpreter/memory.hpp"

namespace clhunt::oracle::interpreter::op {
namespace {

constexpr uint64_t kBytesPerStep = 8;

Reach reach_of(const Instruction& in, size_t lane_size, AccessKind kind) {
  return {in.immediate, lane_size * (in.width == 3 ? 4 : in.width), in.c, kind, in.line};
}

bool is_null(const Lane& pointer) { return pointer.high == 0; }

bool is_at_end(WorkItem& item, const Lane& pointer) {
  return !is_null(pointer) && pointer.bits == pointee(item, pointer).storage.size();
}

// A buffer that was guessed might as well be null, or the same as another.
bool is_guessed(const WorkItem& item, const Lane& pointer) {
  const Object& object = item.machine->objects[pointer.is_exact() ? object_of(pointer) : 0];
  return object.is_argument && item.machine->unknowns.argument(object.position);
}

bool lie_in_one_holder(const WorkItem& item, const Lane& a, const Lane& b) {
  if (!a.is_exact() || !b.is_exact()) return false;
  const uint32_t holder = item.machine->objects[object_of(a)].holder;
  return holder != 0 && holder == item.machine->objects[object_of(b)].holder;
}

// Why it is not known how two pointers lie to each other, if it is not. A driver may keep a
// sub-buffer apart from its parent.
std::optional<Cause> open_relation(const WorkItem& item, const Lane& a, const Lane& b) {
  if (a.high == b.high) return std::nullopt;
  if (is_guessed(item, a) || is_guessed(item, b)) return Cause::NotGiven;
  return lie_in_one_holder(item, a, b) ? std::optional(Cause::ImplementationDefined) : std::nullopt;
}

void require_same_object(const Lane& a, const Lane& b, std::string_view verb) {
  if (a.high != b.high) {
    throw Fault(Problem::InvalidPointer,
                fmt::format("pointers into different objects are {}", verb));
  }
}

// Objects may lie next to each other, and equal constants may be merged.
bool may_coincide(WorkItem& item, const Lane& a, const Lane& b) {
  if (is_null(a) || is_null(b)) return false;
  return (is_at_end(item, a) && b.bits == 0) || (is_at_end(item, b) && a.bits == 0) ||
         (pointee(item, a).read_only && pointee(item, b).read_only &&
          !pointee(item, a).is_argument);
}

}  // namespace

const Instruction* load(const Instruction& in, WorkItem& item) {
  const size_t lane_size = byte_size(in.type);
  Reach reach = reach_of(in, lane_size, AccessKind::Read);
  reach.is_lane_store = in.b != 0;
  // Where lanes are to be stored, it is the store that counts as the access.
  const Address address =
      reach.is_lane_store ? resolve(item, item[in.a], reach) : access(item, item[in.a], reach);
  const auto tag = static_cast<Tag>(in.variant);
  if (!in.flag) check_aliasing(item, address, lane_size, tag, in.width);
  load_lanes(address, lane_size, tag, {&item[in.result], in.width}, in.line);
  item.machine->steps += 1 + in.width;
  return &in + 1;
}

const Instruction* store(const Instruction& in, WorkItem& item) {
  const size_t lane_size = byte_size(in.type);
  Reach reach = reach_of(in, lane_size, AccessKind::Write);
  reach.stored = {&item[in.b], in.width};
  reach.is_lane_store = in.flag;
  const Address address = access(item, item[in.a], reach);
  store_lanes(item, address, lane_size, static_cast<Tag>(in.variant), {&item[in.b], in.width});
  if (in.width == 3) {
    address.object->storage.fill(address.offset + 3 * lane_size, lane_size,
                                 Storage::State::Padding);
  }
  item.machine->steps += 1 + in.width;
  return &in + 1;
}

const Instruction* copy(const Instruction& in, WorkItem& item) {
  const Address source = access(item, item[in.b], {0, in.immediate, 1, AccessKind::Read, in.line});
  const Address target = access(item, item[in.a], {0, in.immediate, 1, AccessKind::Write, in.line});
  copy_bytes(target, source, in.immediate, item.machine->bytecode.paddings[in.c]);
  item.machine->steps += in.immediate / kBytesPerStep;
  return &in + 1;
}

const Instruction* check_access(const Instruction& in, WorkItem& item) {
  resolve(item, item[in.a], {in.immediate, 0, in.c});
  return &in + 1;
}

const Instruction* zero(const Instruction& in, WorkItem& item) {
  const Address target = resolve(item, item[in.a], {in.immediate, in.b, 1, AccessKind::Write});
  Storage& storage = target.object->storage;
  storage.fill(target.offset, in.b, Storage::State::Plain);
  for (const syntax::ByteSpan& gap : item.machine->bytecode.paddings[in.c].gaps) {
    storage.fill(target.offset + gap.offset, gap.size, Storage::State::Padding);
  }
  item.machine->steps += in.b / kBytesPerStep;
  return &in + 1;
}

const Instruction* blur(const Instruction& in, WorkItem& item) {
  const Address target = resolve(item, item[in.a], {in.immediate, in.b, 1, AccessKind::Write});
  target.object->storage.fill(target.offset, in.b, Storage::State::Padding);
  item.machine->steps += in.b / kBytesPerStep;
  return &in + 1;
}

const Instruction* begin_object(const Instruction& in, WorkItem& item) {
  const auto index = static_cast<uint32_t>(item.first_object + in.immediate);
  Object& object = item.machine->objects[index];
  remember_whole(item, object);
  object.storage.reset(item.machine->bytecode.private_slots[in.immediate].size);
  object.read_only = false;
  object.call_depth = item.calls.size() + (in.flag ? 1 : 0);
  item[in.result] = make_pointer(index, ++object.lifetime);
  item.machine->steps += object.storage.size() / (4 * kBytesPerStep);
  return &in + 1;
}

const Instruction* end_object(const Instruction& in, WorkItem& item) {
  Object& object = item.machine->objects[item.first_object + in.immediate];
  remember(item, object, 0, 0);
  ++object.lifetime;
  return &in + 1;
}

const Instruction* seal_object(const Instruction& in, WorkItem& item) {
  Object& object = pointee(item, item[in.a]);
  remember(item, object, 0, 0);
  object.read_only = true;
  return &in + 1;
}

const Instruction* renew_object(const Instruction& in, WorkItem& item) {
  Object& object = pointee(item, item[in.a]);
  remember_whole(item, object);
  object.storage.reset(object.storage.size());
  object.read_only = false;
  return &in + 1;
}

const Instruction* displace(const Instruction& in, WorkItem& item) {
  item[in.result] = interpreter::advance(item, item[in.a], 1, in.immediate);
  return &in + 1;
}

const Instruction* advance(const Instruction& in, WorkItem& item) {
  if (!item[in.b].is_exact()) {
    const Stride stride = {in.immediate, in.flag, in.c};
    item[in.result] = advance_vaguely(item, item[in.a], in.type, item[in.b], stride);
    return &in + 1;
  }
  const uint64_t bits = item[in.b].bits;
  const uint64_t count = is_unsigned(in.type) ? bits : sign_extend(in.type, bits);
  if (in.c != 0 && count >= in.c) {
    throw Fault(Problem::OutOfBounds,
                fmt::format("the index {} is outside its array in {}", static_cast<int64_t>(count),
                            item.machine->objects[object_of(item[in.a])].name));
  }
  item[in.result] = interpreter::advance(
      item, item[in.a], static_cast<int64_t>(in.flag ? 0 - count : count), in.immediate);
  return &in + 1;
}

const Instruction* pointer_difference(const Instruction& in, WorkItem& item) {
  if (const Lane& worst = worse(item[in.a], item[in.b]); is_vague(worst)) {
    item[in.result] = Lane::unknown(worst.cause, worst.line);
    return &in + 1;
  }
  if (const std::optional<Cause> cause = open_relation(item, item[in.a], item[in.b])) {
    item[in.result] = Lane::unknown(*cause, in.line);
    return &in + 1;
  }
  const auto bytes = static_cast<int64_t>(exact_bits(item[in.a], "a subtraction of pointers") -
                                          exact_bits(item[in.b], "a subtraction of pointers"));
  require_same_object(item[in.a], item[in.b], "subtracted");
  const auto element_size = static_cast<int64_t>(in.immediate);
  if (element_size == 0 || bytes % element_size != 0) {
    throw Fault(Problem::Misaligned, "two pointers are not a whole number of elements apart");
  }
  item[in.result] = Lane::exact(static_cast<uint64_t>(bytes / element_size) & bit_mask(in.type));
  return &in + 1;
}

const Instruction* compare_pointers(const Instruction& in, WorkItem& item) {
  const Lane a = item[in.a];
  const Lane b = item[in.b];
  const auto comparison = static_cast<Comparison>(in.variant);
  if (!a.is_exact() || !b.is_exact()) {
    const Lane& worst = worse(a, b);
    const bool tests_for_null = is_vague(worst) && (a == Lane{} || b == Lane{});
    item[in.result] = tests_for_null    ? Lane::exact(comparison == Comparison::NotEqual ? 1 : 0)
                      : is_vague(worst) ? Lane::unknown(worst.cause, worst.line)
                                        : worst;
    return &in + 1;
  }
  // Even looking at a pointer to a dead object is undefined.
  if (!is_null(a)) pointee(item, a);
  if (!is_null(b)) pointee(item, b);
  if (const std::optional<Cause> cause = open_relation(item, a, b)) {
    item[in.result] = Lane::unknown(*cause, in.line);
  } else if (a.high == b.high || comparison > Comparison::NotEqual) {
    require_same_object(a, b, "ordered");
    item[in.result] = Lane::exact(detail::holds(comparison, a.bits, b.bits) ? 1 : 0);
  } else if (may_coincide(item, a, b)) {
    item[in.result] = Lane::unknown(Cause::ImplementationDefined, in.line);
  } else {
    item[in.result] = Lane::exact(comparison == Comparison::NotEqual ? 1 : 0);
  }
  return &in + 1;
}

const Instruction* check_bool(const Instruction& in, WorkItem& item) {
  if (const Lane& lane = item[in.a]; lane.is_exact() && lane.bits > 1) {
    throw Fault(Problem::UnspecifiedValue, fmt::format("the byte {} is read as a bool", lane.bits));
  }
  return &in + 1;
}

const Instruction* check_space(const Instruction& in, WorkItem& item) {
  const Lane& pointer = item[in.a];
  if (pointer.is_exact() && !is_null(pointer)) {
    const Object& object = pointee(item, pointer);
    if (object.space != static_cast<syntax::AddressSpace>(in.variant)) {
      throw Fault(Problem::InvalidPointer,
                  fmt::format("a pointer to {} is cast to another address space", object.name));
    }
  }
  return &in + 1;
}

// Not even the null pointer's bits are fixed: in local memory, some devices use -1.
const Instruction* cast_address(const Instruction& in, WorkItem& item) {
  item[in.result] = worse(Lane::unknown(Cause::ImplementationDefined, in.line), item[in.a]);
  return &in + 1;
}

}  // namespace clhunt::oracle::interpreter::op
