// Atomics whose result does not depend on the order of the work-items: each location meets one
// commutative operation, within one group, and what the call returns is unused. Or the items take
// turns, or each has a location of its own.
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

// Updates the cell by a function that no atomic offers. The first guess at its value is often
// wrong.
void emit_retry_loop(Builder& b, const Expr& cell, bool is_c11, bool adds_floats) {
  const Expr operand = temporary(b, expression(b, kUInt, 1));
  const Expr old = named(b.fresh("old"), kUInt, cell.range);
  const Expr seen = is_c11 ? old : named(b.fresh("seen"), kUInt, cell.range);
  Expr wanted = seen * b.random.one_of({1, 3, 33}) + operand;
  if (adds_floats) {
    const NumericType real = {Scalar::Float};
    const Expr held = builtin("as_float", real, Range::around_zero(1 << 22), {seen});
    wanted = builtin("as_uint", {held + cast(Scalar::Float, (operand & 15) + 1)}, kUInt);
  }
  const int guess = adds_floats ? 0 : b.random.below(2);
  b.emit(declaration("uint " + old.text, number(guess)));
  if (is_c11) {
    const Expr relaxed = word("memory_order_relaxed");
    const Expr done = builtin("atomic_compare_exchange_strong_explicit",
                              {address_of(cell), address_of(old), wanted, relaxed, relaxed,
                               word("memory_scope_work_group")});
    b.emit(Statement{Statement::Form::While, "", {logical_not(done)}});
  } else {
    b.emit(declaration("uint " + seen.text));
    const Expr found = builtin("atomic_cmpxchg", {address_of(cell), seen, wanted}, kUInt);
    b.emit(Statement{Statement::Form::DoWhile,
                     "",
                     {binary(Op::NotEqual, old, seen)},
                     {evaluate(assigned(seen, old)), evaluate(assigned(old, found))}});
  }
  absorb(b, old);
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

// No two items contend, since the oracle knows neither the value nor the trips of such a loop.
bool compare_exchange_loop(Builder& b) {
  if (!b.can_add_parameter() || !b.can_nest()) return false;
  const Geometry& geometry = b.plan.geometry;
  const bool is_c11 = b.uses(Feature::C11Atomics, 60);
  const bool adds_floats =
      b.plan.has(Feature::Float) && !b.plan.has(Feature::RelaxedMath) && b.random.chance(40);
  const Access access =
      is_c11 ? Access::Atomic : b.random.one_of({Access::Volatile, Access::Shared});
  const Range any = full_range(Scalar::UInt);
  const int turns = std::min({geometry.group_size(), b.trips_left(), 4});
  if (!can_share(b) || turns < 2 || b.random.chance(50)) {
    const Expr own =
        element_of(b, add_output(b, kUInt, geometry.items(), any, access), global_id(b));
    for (int count = b.random.between(1, 2); count > 0; --count) {
      emit_retry_loop(b, own, is_c11, adds_floats);
    }
    return true;
  }
  const bool is_local = !is_c11 && b.random.chance(50);
  const Buffer cells =
      is_local ? add_local(b, kUInt, 1, any) : add_output(b, kUInt, geometry.groups(), any, access);
  const Expr cell = element_of(b, cells, is_local ? number(0) : group_id(b));
  if (is_local) {
    emit_if(b, binary(Op::Equal, local_id(b), 0), [&] { assign(b, cell, number(0)); });
    emit_barrier(b, Space::Local);
  }
  emit_group_loop(b, exact_trip_count(b, turns), [&](const Expr& turn) {
    emit_if(b, binary(Op::Equal, local_id(b), turn),
            [&] { emit_retry_loop(b, cell, is_c11, adds_floats); });
    emit_barrier(b, cells.space);
  });
  return true;
}

}  // namespace clhunt::generator
