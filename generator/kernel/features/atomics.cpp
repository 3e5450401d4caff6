// Atomics whose result does not depend on the order of the work-items: each location meets one
// commutative operation, within one group, and what the call returns is unused.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr int kCountersPerGroup = 2;

struct AtomicOperation {
  std::string name;
  NumericType type;
};

AtomicOperation some_operation(Builder& b, bool may_count) {
  std::string name = b.random.one_of({"add", "add", "sub", "min", "max", "and", "or", "xor"});
  const bool wraps = name == "add" || name == "sub";
  if (wraps && may_count && b.random.chance(30)) name = name == "add" ? "inc" : "dec";
  return {name, wraps || b.random.chance(50) ? kUInt : kInt};
}

// Widens the operation to 64 bits now and then, and gives the function's name.
std::string legacy_name(Builder& b, AtomicOperation& operation) {
  const std::string& name = operation.name;
  const bool is_base = name == "add" || name == "sub" || name == "inc" || name == "dec";
  const std::string extension =
      is_base ? "cl_khr_int64_base_atomics" : "cl_khr_int64_extended_atomics";
  if (!b.plan.device.has("cl_khr_int64_base_atomics") || !b.plan.device.has(extension) ||
      !b.uses(Feature::Int64, 50))
    return "atomic_" + name;
  b.enable("cl_khr_int64_base_atomics");
  b.enable(extension);
  operation.type.scalar = operation.type == kInt ? Scalar::Long : Scalar::ULong;
  return "atom_" + name;
}

void emit_legacy_call(Builder& b, const std::string& function, const Expr& place) {
  std::vector<Expr> arguments = {address_of(place)};
  if (!function.ends_with("inc") && !function.ends_with("dec")) {
    arguments.push_back(expression(b, place.type));
  }
  b.emit(builtin(function, std::move(arguments)));
}

Expr group_counter(Builder& b, NumericType type, Access access) {
  const int count = b.plan.geometry.groups() * kCountersPerGroup;
  const Buffer counters = add_output(b, type, count, full_range(type.scalar), access);
  const Expr first = group_id(b) * kCountersPerGroup;
  return element_of(b, counters, first + some_index(b, kCountersPerGroup));
}

void emit_local_counter(Builder& b, const std::string& function, NumericType type) {
  const Buffer counter = add_local(b, type, 1, full_range(type.scalar));
  const Expr slot = element_of(b, counter, number(0));
  if (b.control().repeats) emit_barrier(b, Space::Local);  // after the last round's reads
  emit_if(b, binary(Op::Equal, local_id(b), 0), [&] { assign(b, slot, some_literal(b, type)); });
  emit_barrier(b, Space::Local);
  const Fill update = [&] { emit_legacy_call(b, function, slot); };
  b.random.chance(50) ? emit_if(b, some_condition(b), update) : update();
  emit_barrier(b, Space::Local);
  absorb(b, slot);
}

// On an element that no other item touches, the old value is known too.
void emit_own_exchange(Builder& b) {
  const Buffer cells = add_output(b, kUInt, b.plan.geometry.items(), full_range(Scalar::UInt));
  std::vector<Expr> arguments = {address_of(element_of(b, cells, global_id(b)))};
  const bool compares = b.random.chance(50);
  if (compares) arguments.push_back(expression_within(b, kUInt, Range::up_to(1), 0));
  arguments.push_back(expression(b, kUInt));
  declare(b, "t", {kUInt, cells.range},
          builtin(compares ? "atomic_cmpxchg" : "atomic_xchg", std::move(arguments), kUInt));
}

}  // namespace

bool atomic_statement(Builder& b) {
  const bool is_local = can_share(b) && b.random.chance(40);
  if (!is_local && !b.can_add_parameter()) return false;
  if (!is_local && b.random.chance(20)) {
    emit_own_exchange(b);
    return true;
  }
  AtomicOperation operation = some_operation(b, true);
  const std::string function = legacy_name(b, operation);
  if (is_local) {
    emit_local_counter(b, function, operation.type);
  } else {
    const Access access = b.uses(Feature::Volatile) ? Access::Volatile : Access::Shared;
    emit_legacy_call(b, function, group_counter(b, operation.type, access));
  }
  return true;
}

bool c11_atomic_statement(Builder& b) {
  if (!b.can_add_parameter()) return false;
  const AtomicOperation operation = some_operation(b, false);
  const Expr counter = group_counter(b, operation.type, Access::Atomic);
  b.emit(builtin("atomic_fetch_" + operation.name + "_explicit",
                 {address_of(counter), expression(b, operation.type), word("memory_order_relaxed"),
                  word("memory_scope_work_group")}));
  return true;
}

}  // namespace clhunt::generator
