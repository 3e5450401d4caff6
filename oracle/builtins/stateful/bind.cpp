#include "oracle/builtins/stateful/bind.hpp"

#include <fmt/core.h>

#include <bit>
#include <limits>

namespace clhunt::oracle::stateful {
namespace {

// Steps for each lane. The reference values of bounded functions come from MPFR.
constexpr uint64_t kIntegerLaneSteps = 4;
constexpr uint64_t kExactFloatingLaneSteps = 20;
constexpr uint64_t kBoundedLaneSteps = 500;

constexpr size_t kMostArguments = 4;

const Instruction* call_pure(const Instruction& in, WorkItem& item) {
  const std::vector<Operand>& operands = in.site->arguments;
  const bool has_second_result = operands.back().type->kind == syntax::TypeKind::Pointer;
  const size_t count = operands.size() - (has_second_result ? 1 : 0);
  std::array<Value, kMostArguments> arguments;
  for (size_t i = 0; i < count; ++i) arguments.at(i) = item.read(operands[i]);
  const CallResult result =
      call(*in.site->builtin, std::span(arguments).first(count), item.context_at(in));
  if (result.second) {
    const syntax::Type& target = target_type(in, item, count);
    const Scalar scalar = target.numeric.scalar;
    const Address address = access(item, argument(in, item, count),
                                   {0, target.size, target.alignment, AccessKind::Write, in.line});
    address.object->storage.fill(address.offset, target.size, Storage::State::Padding);
    store_lanes(item, address, byte_size(scalar), tag_of(scalar), result.second->lanes());
  }
  item.write(in.result, result.value);
  item.machine->steps += in.immediate * arguments[0].width();
  return &in + 1;
}

const Instruction* call_conversion(const Instruction& in, WorkItem& item) {
  item.write(in.result, convert(item.read(in.site->arguments[0]), in.type, in.site->mode,
                                item.context_at(in)));
  item.machine->steps += kIntegerLaneSteps * in.width;
  return &in + 1;
}

// to_global, to_local and to_private. `variant` is the address space.
const Instruction* narrow_pointer(const Instruction& in, WorkItem& item) {
  const Lane pointer = argument(in, item, 0);
  const bool fits = pointer != Lane{} &&
                    pointee(item, pointer).space == static_cast<syntax::AddressSpace>(in.variant);
  item[in.result] = fits ? pointer : Lane{};
  return &in + 1;
}

const Instruction* give_open_result(const Instruction& in, WorkItem& item) {
  item[in.result] = Lane::unknown(Cause::ImplementationDefined, in.line);
  return &in + 1;
}

const Instruction* give_infinity(const Instruction& in, WorkItem& item) {
  item[in.result] = Lane::exact(encode_float(in.type, std::numeric_limits<double>::infinity()));
  return &in + 1;
}

const Instruction* give_nan(const Instruction& in, WorkItem& item) {
  item[in.result] = Lane::nan(in.type);
  return &in + 1;
}

const Instruction* assume(const Instruction& in, WorkItem& item) {
  if (const Lane& holds = argument(in, item, 0); holds.is_exact() && holds.bits == 0) {
    throw Fault(Problem::BrokenPromise, "what __builtin_assume is given does not hold");
  }
  return &in + 1;
}

const Instruction* give_first_argument(const Instruction& in, WorkItem& item) {
  item[in.result] = argument(in, item, 0);
  return &in + 1;
}

bool bind_pure(CallSite& site, Instruction& instruction) {
  if (site.arguments.empty()) return false;
  if (const auto conversion = parse_conversion(site.name)) {
    site.mode = conversion->mode;
    instruction.run = call_conversion;
    return true;
  }
  const Scalar first = shape_of(*site.arguments[0].type).scalar;
  site.builtin = find_builtin(site.name, first);
  if (site.builtin == nullptr) return false;
  instruction.run = call_pure;
  instruction.immediate = is_integer(first) ? kIntegerLaneSteps
                          : precision(*site.builtin, first) == Precision::Bounded
                              ? kBoundedLaneSteps
                              : kExactFloatingLaneSteps;
  return true;
}

bool bind_miscellaneous(CallSite& site, Instruction& instruction) {
  using enum syntax::AddressSpace;
  for (const auto& [name, space] :
       {std::pair{"to_global", Global}, {"to_local", Local}, {"to_private", Private}}) {
    if (site.name != name) continue;
    instruction.run = narrow_pointer;
    instruction.variant = static_cast<uint8_t>(space);
  }
  // INFINITY, HUGE_VALF, HUGE_VAL and NAN expand to these.
  if (site.name == "__builtin_inff" || site.name.starts_with("__builtin_huge_val")) {
    instruction.run = give_infinity;
  }
  if (site.name == "__builtin_nanf") instruction.run = give_nan;
  if (site.name == "__builtin_assume") instruction.run = assume;
  if (site.name == "__builtin_expect") instruction.run = give_first_argument;
  if (site.name == "printf") instruction.run = call_printf;
  if (site.name == "get_fence" || site.name == "prefetch") instruction.run = give_open_result;
  return instruction.run != nullptr;
}

}  // namespace

bool bind(CallSite& site, Instruction& instruction) {
  constexpr std::array kFamilies = {
      bind_pure,           bind_work_item_function, bind_vector_access,      bind_synchronisation,
      bind_atomic,         bind_collective,         bind_sub_group_exchange, bind_bit_function,
      bind_image_function, bind_miscellaneous};
  return std::ranges::any_of(kFamilies, [&](auto family) { return family(site, instruction); });
}

const Instruction* wait_for_others(const Instruction& in, WorkItem& item) {
  item.waiting_at = &in;
  return nullptr;
}

const Lane& uniform_argument(const Instruction& in, std::span<WorkItem> items, size_t index) {
  const Lane& first = argument(in, items.front(), index);
  const bool is_pointer = in.site->arguments[index].type->kind == syntax::TypeKind::Pointer;
  for (WorkItem& item : items) {
    const Lane& own = argument(in, item, index);
    if (exact_bits(own, in.site->name) != first.bits || (is_pointer && own.high != first.high)) {
      throw Fault(Problem::DivergentBarrier,
                  fmt::format("argument {} of {} differs between the work-items of a group",
                              index + 1, in.site->name));
    }
  }
  return first;
}

size_t cluster_size(const Instruction& in, WorkItem& item, size_t index) {
  const size_t size = exact_bits(argument(in, item, index), in.site->name);
  if (!std::has_single_bit(size) || size > item.machine->sub_group_layout.size) {
    throw Fault(Problem::BadBuiltinCall,
                fmt::format("{} is no size for a cluster of {}", size, in.site->name));
  }
  return size;
}

bool opens_if_diverged(const Instruction& in, std::span<WorkItem> items) {
  if (std::ranges::all_of(items, &WorkItem::takes_part)) return false;
  for (WorkItem& item : items) {
    if (!item.takes_part) continue;
    std::fill_n(&item[in.result], in.width, Lane::unknown(Cause::SubGroupSize, in.line));
  }
  return true;
}

bool take_prefix(std::string_view& name, std::string_view prefix) {
  if (!name.starts_with(prefix)) return false;
  name.remove_prefix(prefix.size());
  return true;
}

bool take_suffix(std::string_view& name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return false;
  name.remove_suffix(suffix.size());
  return true;
}

}  // namespace clhunt::oracle::stateful
