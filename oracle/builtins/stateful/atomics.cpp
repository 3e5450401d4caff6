// Atomic functions. Work-items run in one order here, so whatever another order could change is
// made unknown: a result once the location is contended, and its contents unless all the
// operations on it commute.
#include <fmt/core.h>

#include <bit>
#include <utility>

#include "oracle/builtins/stateful/bind.hpp"
#include "oracle/values/operators.hpp"

namespace clhunt::oracle::stateful {
namespace {

enum class Atomic : uint8_t {
  Load,
  Store,
  Exchange,
  SetFlag,
  ClearFlag,
  CompareExchange,  // OpenCL C 1.x: gives the old value
  StrongCompare,    // C11: gives a bool, and updates *expected
  WeakCompare,
  Initialise,
  Add,
  Subtract,
  Increment,
  Decrement,
  Min,
  Max,
  And,
  Or,
  Xor,
};

struct AtomicFunction {
  std::string_view name;  // without atomic_, atom_, fetch_ and _explicit
  Atomic operation;
  size_t operands;  // after the pointer, and before any memory orders and scope
};

constexpr std::array<AtomicFunction, 19> kAtomicFunctions = {{
    {"load", Atomic::Load, 0},
    {"store", Atomic::Store, 1},
    {"xchg", Atomic::Exchange, 1},
    {"exchange", Atomic::Exchange, 1},
    {"flag_test_and_set", Atomic::SetFlag, 0},
    {"flag_clear", Atomic::ClearFlag, 0},
    {"cmpxchg", Atomic::CompareExchange, 2},
    {"compare_exchange_strong", Atomic::StrongCompare, 2},
    {"compare_exchange_weak", Atomic::WeakCompare, 2},
    {"init", Atomic::Initialise, 1},
    {"add", Atomic::Add, 1},
    {"sub", Atomic::Subtract, 1},
    {"inc", Atomic::Increment, 0},
    {"dec", Atomic::Decrement, 0},
    {"min", Atomic::Min, 1},
    {"max", Atomic::Max, 1},
    {"and", Atomic::And, 1},
    {"or", Atomic::Or, 1},
    {"xor", Atomic::Xor, 1},
}};

constexpr uint64_t kAtomicSteps = 20;

// The values of memory_order and memory_scope in Clang's header.
constexpr uint64_t kAcquire = 2;
constexpr uint64_t kRelease = 3;
constexpr uint64_t kAcquireRelease = 4;
constexpr uint64_t kDeviceScope = 2;
constexpr uint64_t kAllDevicesScope = 3;

constexpr uint32_t bit(Atomic operation) { return 1U << static_cast<int>(operation); }

// Operations that share a family commute, unless they are stores or comparisons.
uint32_t family_of(Atomic operation, Scalar type) {
  if (operation == Atomic::Load) return bit(Atomic::Load);
  if (operation <= Atomic::ClearFlag) return bit(Atomic::Store);
  if (operation <= Atomic::WeakCompare) return bit(Atomic::CompareExchange);
  if (operation <= Atomic::Decrement) return bit(Atomic::Add);
  const bool signed_order = operation <= Atomic::Max && is_signed_integer(type);
  return bit(operation) << (signed_order ? 16 : 0);
}

bool is_c11_comparison(Atomic operation) {
  return operation == Atomic::StrongCompare || operation == Atomic::WeakCompare;
}

// `if_true` or `if_false`, as a comparison has turned out.
Lane pick(const Lane& holds, const Lane& if_true, const Lane& if_false) {
  if (!holds.is_exact()) return opaque(holds, 0);
  return holds.bits != 0 ? if_true : if_false;
}

// Signed atomics wrap, so the sums are unsigned.
Lane combine(Atomic operation, Scalar type, const Lane& old, const Lane& operand,
             const Context& context) {
  const auto apply = [&](BinaryOp op, const Lane& other) {
    return binary(op, unsigned_of(type), old, other, context);
  };
  switch (operation) {
    case Atomic::Load: return old;
    case Atomic::SetFlag: return Lane::exact(1);
    case Atomic::ClearFlag: return Lane::exact(0);
    case Atomic::Add: return apply(BinaryOp::Add, operand);
    case Atomic::Subtract: return apply(BinaryOp::Subtract, operand);
    case Atomic::Increment: return apply(BinaryOp::Add, Lane::exact(1));
    case Atomic::Decrement: return apply(BinaryOp::Subtract, Lane::exact(1));
    case Atomic::And: return apply(BinaryOp::And, operand);
    case Atomic::Or: return apply(BinaryOp::Or, operand);
    case Atomic::Xor: return apply(BinaryOp::Xor, operand);
    case Atomic::Min:
      return pick(compare(Comparison::Less, type, operand, old, context), operand, old);
    case Atomic::Max:
      return pick(compare(Comparison::Greater, type, operand, old, context), operand, old);
    default: return operand;
  }
}

// Rejects a memory order that the operation does not allow. True if the scope leaves out other
// groups.
bool check_order_and_scope(const Instruction& in, WorkItem& item, const AtomicFunction& function) {
  const size_t first = 1 + function.operands;
  const size_t scope = first + (is_c11_comparison(function.operation) ? 2 : 1);
  const size_t count = in.site->arguments.size();
  if (count == first) return false;
  const uint64_t order = exact_bits(argument(in, item, scope - 1), in.site->name);
  const bool only_loads =
      function.operation == Atomic::Load || is_c11_comparison(function.operation);
  const bool only_stores =
      function.operation == Atomic::Store || function.operation == Atomic::ClearFlag;
  if ((only_loads && order == kRelease) || (only_stores && order == kAcquire) ||
      ((only_loads || only_stores) && order == kAcquireRelease)) {
    throw Fault(Problem::BadBuiltinCall,
                fmt::format("{} does not allow this memory order", in.site->name));
  }
  if (count == scope) return false;
  const uint64_t reach = exact_bits(argument(in, item, scope), in.site->name);
  return reach != kDeviceScope && reach != kAllDevicesScope;
}

struct Rivalry {
  bool result_is_open = false;
  uint32_t other_writers = 0;  // the families of the writes that are not ordered with this access
};

AtomicHistory& history_at(Machine& machine, const Address& address, uint32_t epoch, uint32_t item) {
  const auto object = static_cast<uint32_t>(address.object - machine.objects.data());
  AtomicHistory& history = machine.atomics[{object, address.offset}];
  if (history.group_start != machine.group.start_epoch) {
    if (address.object->fence == Fence::Local) history = {};
    history.in_earlier_groups |= std::exchange(history.in_group, 0);
    history.group_start = machine.group.start_epoch;
  }
  if (history.last.epoch != epoch) {
    history.in_epoch = 0;
    history.last = {epoch, item};
  }
  if (history.last.item != item) history.last.item = kSeveralItems;
  return history;
}

Rivalry note_access(WorkItem& item, const Address& address, uint32_t family, bool result_is_used,
                    bool narrow_scope) {
  Machine& machine = *item.machine;
  if (address.object->fence == Fence::None) return {};
  // Any of the groups that do not run may contend.
  if (machine.sample && address.object->fence == Fence::Global) return {true, UINT32_MAX};
  const uint32_t epoch = machine.group.epochs[static_cast<size_t>(address.object->fence)];
  const auto object = static_cast<uint32_t>(address.object - machine.objects.data());
  AtomicHistory& history = history_at(machine, address, epoch, item.number);
  const uint32_t in_group = history.last.item == kSeveralItems ? history.in_epoch : 0;
  const auto contends = [&](uint32_t others) {
    return others != 0 && (others | family) != bit(Atomic::Load);
  };
  history.narrow_scope = history.narrow_scope || narrow_scope;
  const bool across_groups = contends(history.in_earlier_groups);
  if (across_groups && history.narrow_scope) {
    throw Fault(Problem::DataRace,
                fmt::format("data race: groups share an atomic in {} whose scope is narrower",
                            address.object->name));
  }
  if (across_groups || contends(in_group)) {
    const bool is_news =
        machine.hindsight.contention.emplace(object, address.offset, across_groups ? 0 : epoch)
            .second;
    machine.must_rerun = machine.must_rerun || (is_news && history.result_used);
  }
  const bool is_open = machine.hindsight.contention.contains({object, address.offset, 0}) ||
                       machine.hindsight.contention.contains({object, address.offset, epoch});
  history.result_used = history.result_used || (result_is_used && !is_open);
  history.in_epoch |= family;
  history.in_group |= family;
  return {is_open, (history.in_earlier_groups | in_group) & ~bit(Atomic::Load)};
}

bool is_order_free(uint32_t family, uint32_t other_writers, const Lane& old, const Lane& updated) {
  if (other_writers == 0) return true;
  if (other_writers != family || family == bit(Atomic::CompareExchange)) return false;
  return family != bit(Atomic::Store) ||
         (old.is_exact() && updated.is_exact() && old.bits == updated.bits);
}

// `variant` is the row of kAtomicFunctions.
const Instruction* call_atomic(const Instruction& in, WorkItem& item) {
  const AtomicFunction& function = kAtomicFunctions[in.variant];
  const Atomic operation = function.operation;
  const Scalar type = target_type(in, item, 0).numeric.scalar;
  const auto size = static_cast<uint32_t>(byte_size(type));
  if (is_floating(type) && operation >= Atomic::Add) {
    throw Fault(Problem::Unsupported, "the oracle does not support floating atomic arithmetic");
  }
  const Context& context = item.context_at(in);
  const Lane operand =
      function.operands == 0 ? Lane{} : item.read(in.site->arguments[function.operands])[0];
  const AccessKind kind = operation == Atomic::Initialise ? AccessKind::Write
                          : operation == Atomic::Load     ? AccessKind::AtomicRead
                                                          : AccessKind::AtomicWrite;
  const Address address = access(item, argument(in, item, 0), {0, size, size, kind, in.line});
  const auto load_from = [&](const Address& from) {
    Lane lane{};
    load_lanes(from, size, Tag::Any, {&lane, 1}, in.line);
    return lane;
  };
  if (operation == Atomic::Initialise) {
    store_lanes(item, address, size, Tag::Any, {&operand, 1});
    return &in + 1;
  }

  const uint32_t family = family_of(operation, type);
  const Rivalry rivalry =
      note_access(item, address, family, in.flag || is_c11_comparison(operation),
                  check_order_and_scope(in, item, function));
  const Lane open = Lane::unknown(Cause::Scheduling, in.line);
  const Lane old = load_from(address);
  Lane result = rivalry.result_is_open ? worse(open, old) : old;
  Lane updated = combine(operation, type, old, operand, context);
  const auto matches = [&](const Lane& held, const Lane& expected) {
    return compare(Comparison::Equal, unsigned_of(type), held, expected, context);
  };
  if (operation == Atomic::CompareExchange) {
    updated = pick(matches(old, item.read(in.site->arguments[1])[0]), operand, old);
  } else if (operation == Atomic::SetFlag) {
    result = truth(type, result, context);
  } else if (is_c11_comparison(operation)) {
    const Address expected =
        access(item, argument(in, item, 1), {0, size, size, AccessKind::Write, in.line});
    const Lane wanted = load_from(expected);
    store_lanes(item, expected, size, Tag::Any, {&result, 1});
    // The weak form may fail although the values match.
    const Lane success = operation == Atomic::WeakCompare ? open : Lane::exact(1);
    updated = pick(pick(matches(old, wanted), success, Lane{}), operand, old);
    result = pick(matches(result, wanted), success, Lane{});
  }
  if (operation != Atomic::Load) {
    if (!is_order_free(family, rivalry.other_writers, old, updated)) updated = worse(open, updated);
    store_lanes(item, address, size, Tag::Any, {&updated, 1});
  }
  item[in.result] = result;
  item.machine->steps += kAtomicSteps;
  return &in + 1;
}

}  // namespace

bool bind_atomic(CallSite& site, Instruction& instruction) {
  std::string_view name = site.name;
  if (!take_prefix(name, "atomic_") && !take_prefix(name, "atom_")) return false;
  take_prefix(name, "fetch_");
  take_suffix(name, "_explicit");
  const auto* function = std::ranges::find(kAtomicFunctions, name, &AtomicFunction::name);
  if (function == kAtomicFunctions.end()) return false;
  instruction.run = call_atomic;
  instruction.variant = static_cast<uint8_t>(function - kAtomicFunctions.begin());
  instruction.flag = instruction.flag && site.result->kind != syntax::TypeKind::Void;
  return true;
}

}  // namespace clhunt::oracle::stateful
