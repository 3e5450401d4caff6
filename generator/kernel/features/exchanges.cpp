// Work-items pass values to each other through memory: all write, a barrier, all read.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// The local id of another item in the group.
Expr some_peer(Builder& b) {
  const int size = b.plan.geometry.group_size();
  if (b.random.chance(25)) return some_index(b, size);
  const Expr id = local_id(b);
  switch (b.random.below(4)) {
    case 0: return number(size - 1) - id;
    case 1:
      if (size % 2 == 0) return known_within(id ^ 1, id.range);
      [[fallthrough]];
    default: return (id + b.random.between(1, 3)) % size;
  }
}

// `write` and `read` each run between barriers. Where the code repeats, a further barrier keeps
// the next round's writes from this round's reads.
void emit_phases(Builder& b, Space space, const Fill& write, const Fill& read) {
  const bool repeats = b.control().repeats;
  const bool guards_after = repeats && b.random.chance(60);
  if (repeats && !guards_after) emit_barrier(b, space);
  in_scope(b, [&] {
    b.control().holds_group = true;
    write();
  });
  emit_barrier(b, space);
  in_scope(b, [&] {
    if (guards_after) seal(b.control());
    read();
  });
  if (guards_after) emit_barrier(b, space);
}

void write_own(Builder& b, const Buffer& buffer, const Expr& index) {
  const Expr own = element_of(b, buffer, index);
  assign(b, own, expression(b, buffer.type));
  if (b.can_nest() && b.random.chance(25)) {
    b.add(view_of(own, {buffer.type, buffer.range}, buffer.space)).is_volatile = buffer.is_volatile;
    emit_statements(b, 2);
  }
}

void emit_broadcast(Builder& b, NumericType type) {
  const Buffer buffer = add_local(b, type, 1, some_range(b, type.scalar));
  const Expr slot = element_of(b, buffer, number(0));
  const int writer = b.random.chance(60) ? 0 : b.random.below(b.plan.geometry.group_size());
  emit_phases(
      b, Space::Local,
      [&] {
        emit_if(b, binary(Op::Equal, local_id(b), writer),
                [&] { assign(b, slot, expression(b, type)); });
      },
      [&] {
        if (b.can_nest() && b.random.chance(50)) emit_statements(b, 1);
        absorb(b, slot);
      });
}

}  // namespace

bool local_exchange(Builder& b) {
  if (!can_share(b)) return false;
  const NumericType type = some_shareable_type(b);
  if (b.random.chance(25)) {
    emit_broadcast(b, type);
    return true;
  }
  const int size = b.plan.geometry.group_size();
  const Buffer buffer = add_local(b, type, size, some_range(b, type.scalar));
  emit_phases(
      b, Space::Local, [&] { write_own(b, buffer, local_id(b)); },
      [&] {
        absorb(b, element_of(b, buffer, some_peer(b)));
        if (!b.can_nest() || b.random.chance(65)) return;
        b.add(view_of(pointer_to(b, buffer), {type, buffer.range, {size}}, Space::Local)).writable =
            false;
        emit_statements(b, 2);
      });
  return true;
}

bool local_struct_exchange(Builder& b) {
  if (!can_share(b)) return false;
  const Type type = some_struct(b);
  const int size = b.plan.geometry.group_size();
  const Type array = {.extents = {size}, .record = type.record};
  if (!has_local_room(b, {Scalar::UChar}, static_cast<int>(size_of(array)))) return false;
  b.local_bytes += size_of(array);
  const std::string name = b.fresh("tmp");
  b.prologue.push_back(declaration("local " + declarator(array, name)));
  b.import(name, pointer_type(type, Space::Local) + " " + name);
  const auto at = [&](const Expr& index) { return element(word(name), index, kInt, {0, 1}); };
  emit_phases(
      b, Space::Local,
      [&] {
        Variable& mine = declare(b, "s", type, some_initialiser(b, type, false));
        mine.unobserved = false;
        const Expr own = at(local_id(b));
        b.emit(assigned(own, mine.place));
        emit_write_through(b, view_of(own, type, Space::Local));
      },
      [&] {
        Expr theirs = at(temporary(b, some_peer(b)));
        if (b.random.chance(50)) theirs = declare(b, "s", type, theirs).place;
        absorb_fields(b, theirs, *type.record);
      });
  return true;
}

bool global_exchange(Builder& b) {
  if (!can_share(b) || !b.can_add_parameter()) return false;
  const Geometry& geometry = b.plan.geometry;
  const NumericType type = some_type(b);
  const Access access = b.uses(Feature::Volatile) ? Access::Volatile : Access::Shared;
  const Buffer buffer = add_output(b, type, geometry.items(), some_range(b, type.scalar), access);
  emit_phases(
      b, Space::Global, [&] { write_own(b, buffer, global_id(b)); },
      [&] {
        const Expr first = group_id(b) * geometry.group_size();
        absorb(b, element_of(b, buffer, first + some_peer(b)));
      });
  return true;
}

}  // namespace clhunt::generator
