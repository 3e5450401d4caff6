#include "oracle/interpreter/promises.hpp"

#include <fmt/core.h>

#include "oracle/interpreter/handlers.hpp"

namespace clhunt::oracle::interpreter {
namespace {

// While a restrict pointer lives, a byte that is written is used only through it, or never.
bool breaks_restrict(Promise& promise, const Lane& pointer, const Address& address,
                     const Reach& reach) {
  if (address.object != promise.object) return false;
  bool is_broken = false;
  for (size_t at = address.offset; at < address.offset + reach.size; at += 8 - at % 8) {
    const size_t count = std::min(8 - at % 8, address.offset + reach.size - at);
    const auto bytes = static_cast<uint8_t>(((1U << count) - 1) << (at % 8));
    Promise::Uses& uses = promise.uses[at / 8];
    ((pointer.line & promise.bit) != 0 ? uses.through_it : uses.otherwise) |= bytes;
    if (is_write(reach.kind)) uses.written |= bytes;
    is_broken = is_broken || (uses.through_it & uses.otherwise & uses.written & bytes) != 0;
  }
  return is_broken;
}

bool breaks_purity(const Promise& promise, const Object& object, const Reach& reach) {
  const bool is_its_own = object.owner != nullptr && object.call_depth >= promise.call_depth;
  const bool never_changes = object.space == syntax::AddressSpace::Constant;
  return !is_its_own &&
         (is_write(reach.kind) || (promise.kind == Promise::Kind::Const && !never_changes));
}

void report_impurity(WorkItem& item, const Promise& promise, std::string_view effect) {
  report(item, Fault(Problem::BrokenPromise,
                     fmt::format("{} has the attribute {}, but {}",
                                 item.machine->tree[promise.maker].name,
                                 promise.kind == Promise::Kind::Const ? "const" : "pure", effect)));
}

}  // namespace

void check_promises(WorkItem& item, const Lane& pointer, const Address& address,
                    const Reach& reach) {
  const std::string_view name = address.object->name;
  for (Promise& promise : item.promises) {
    if (promise.kind != Promise::Kind::Restrict) {
      if (!breaks_purity(promise, *address.object, reach)) continue;
      report_impurity(item, promise,
                      fmt::format("{} {}", is_write(reach.kind) ? "writes" : "reads", name));
    } else if (breaks_restrict(promise, pointer, address, reach)) {
      report(item,
             Fault(Problem::BrokenPromise,
                   fmt::format("{} at offset {} is written, and is used both through the restrict "
                               "pointer {} and otherwise",
                               name, address.offset, item.machine->tree[promise.maker].name)));
    }
  }
}

void check_may_have_effect(WorkItem& item, std::string_view effect) {
  for (const Promise& promise : item.promises) {
    if (promise.kind != Promise::Kind::Restrict) report_impurity(item, promise, effect);
  }
}

const Instruction* op::promise_restrict(const Instruction& in, WorkItem& item) {
  Lane& pointer = item[in.a];
  if (!pointer.is_exact() || object_of(pointer) == 0) return &in + 1;
  const auto maker = static_cast<syntax::DeclId>(in.immediate);
  // A goto may bring control to a declaration twice.
  std::erase_if(item.promises, [maker](const Promise& each) { return each.maker == maker; });
  pointer.line |= static_cast<int32_t>(in.b);
  item.promises.push_back(
      {.maker = maker,
       .object = byte_in(*item.machine, item.machine->objects[object_of(pointer)], 0).object,
       .bit = static_cast<int32_t>(in.b)});
  return &in + 1;
}

const Instruction* op::promise_purity(const Instruction& in, WorkItem& item) {
  item.promises.push_back({.kind = in.flag ? Promise::Kind::Const : Promise::Kind::Pure,
                           .maker = static_cast<syntax::DeclId>(in.immediate),
                           .call_depth = item.calls.size()});
  return &in + 1;
}

const Instruction* op::end_promise(const Instruction& in, WorkItem& item) {
  const auto maker = static_cast<syntax::DeclId>(in.immediate);
  std::erase_if(item.promises, [maker](const Promise& each) { return each.maker == maker; });
  return &in + 1;
}

}  // namespace clhunt::oracle::interpreter
