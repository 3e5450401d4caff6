// vloadn, vstoren and their kin for halves. The instruction's `variant` holds these flags.
#include "oracle/builtins/stateful/bind.hpp"

namespace clhunt::oracle::stateful {
namespace {

constexpr uint8_t kHalves = 1;
constexpr uint8_t kVectorAligned = 2;

struct Transfer {
  Address address;
  size_t lane_size = 0;
  size_t stride = 0;  // in lanes
  Tag tag = Tag::Any;
};

// `first` is the place of the offset among the arguments, and the pointer follows it.
Transfer begin_transfer(const Instruction& in, WorkItem& item, size_t first, NumericType shape,
                        AccessKind kind) {
  const bool halves = (in.variant & kHalves) != 0;
  const bool aligned = (in.variant & kVectorAligned) != 0;
  const size_t lane_size = byte_size(halves ? Scalar::Half : shape.scalar);
  const size_t stride = aligned ? shape.stored_lanes() : static_cast<size_t>(shape.width);
  const size_t size = stride * lane_size;
  const Lane& count = argument(in, item, first);
  const Lane& base = argument(in, item, first + 1);
  const Lane pointer =
      count.is_exact()
          ? advance(item, base, static_cast<int64_t>(count.bits), size)
          : advance_vaguely(item, base, shape_of(*in.site->arguments[first].type).scalar, count,
                            {size});
  const auto alignment = static_cast<uint32_t>(aligned ? size : lane_size);
  item.machine->steps += (halves ? 8 : 2) * stride;
  // Without cl_khr_fp16, halves can only be declared as ushort, so their type is not checked.
  return {access(item, pointer, {0, size, alignment, kind, in.line}), lane_size, stride,
          halves ? Tag::Any : tag_of(shape.scalar)};
}

const Instruction* vector_load(const Instruction& in, WorkItem& item) {
  const Transfer transfer = begin_transfer(in, item, 0, {in.type, in.width}, AccessKind::Read);
  const std::span<Lane> lanes(&item[in.result], in.width);
  check_aliasing(item, transfer.address, transfer.lane_size, transfer.tag, lanes.size());
  load_lanes(transfer.address, transfer.lane_size, transfer.tag, lanes, in.line);
  if ((in.variant & kHalves) != 0) {
    for (Lane& lane : lanes) lane = load_half(lane, item.context_at(in));
  }
  return &in + 1;
}

const Instruction* vector_store(const Instruction& in, WorkItem& item) {
  Value value = item.read(in.site->arguments[0]);
  const Transfer transfer = begin_transfer(in, item, 1, value.type(), AccessKind::Write);
  if ((in.variant & kHalves) != 0) {
    for (Lane& lane : value.lanes()) {
      lane = store_half(value.scalar(), lane, in.site->mode.rounding, item.context_at(in));
    }
  }
  store_lanes(item, transfer.address, transfer.lane_size, transfer.tag, value.lanes());
  if (transfer.stride > value.lanes().size()) {
    transfer.address.object->storage.fill(transfer.address.offset + 3 * transfer.lane_size,
                                          transfer.lane_size, Storage::State::Padding);
  }
  return &in + 1;
}

}  // namespace

bool bind_vector_access(CallSite& site, Instruction& instruction) {
  std::string_view rest = site.name;
  const bool loads = take_prefix(rest, "vload");
  if (!loads && !take_prefix(rest, "vstore")) return false;
  if (take_prefix(rest, "a")) instruction.variant |= kVectorAligned;
  if (take_prefix(rest, "_half")) instruction.variant |= kHalves;
  rest.remove_prefix(std::min(rest.find('_'), rest.size()));
  site.mode = parse_conversion_suffix(rest).value_or(ConversionMode{});
  instruction.run = loads ? vector_load : vector_store;
  return true;
}

}  // namespace clhunt::oracle::stateful
