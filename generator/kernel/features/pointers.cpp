// Pointers into each address space, and a work-item's own part of a global buffer.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// Which of two variables it points to is only known at run time.
Expr either_of(Builder& b, const Variable& first, const std::vector<Variable*>& candidates) {
  for (const Variable* second : candidates) {
    if (second != &first && second->type == first.type && second->space == first.space) {
      return node(Expr::Form::Conditional, "",
                  {some_condition(b), pointer_into(first), pointer_into(*second)});
    }
  }
  return pointer_into(first);
}

void emit_input_window(Builder& b) {
  constexpr int kLength = 4;
  const Buffer input = some_input(b, some_type(b), 8);
  const std::string name = b.fresh("p");
  const Expr start = some_index(b, input.count - kLength + 1);
  b.emit(declaration(input.pointer + " " + name, advanced(pointer_to(b, input), start)));
  Variable& window = b.add(pointee(name, {input.type, input.range, {kLength}}, input.space));
  window.writable = false;
  absorb(b, number_in(b, window));
}

}  // namespace

bool pointer_statement(Builder& b) {
  const std::vector<Variable*> candidates = variables_where(b, is_pointable);
  if (candidates.empty() || b.random.chance(25)) {
    emit_input_window(b);
    return true;
  }
  const Variable& target = *b.random.pick(candidates);
  if (!target.type.is_number() && has_pointable_parts(target.type) && b.random.chance(50)) {
    const Expr inner = number_in(b, target);
    emit_write_through(
        b, declare_pointer(b, {inner.type, inner.range}, target.space, address_of(inner)));
  } else {
    emit_write_through(
        b, declare_pointer(b, target.type, target.space, either_of(b, target, candidates)));
  }
  return true;
}

// One pointer that leads to private memory for some items, and to global or local for the others.
bool generic_pointer_statement(Builder& b) {
  const int size = b.plan.geometry.group_size();
  const NumericType number = some_type(b);
  const bool is_local = has_local_room(b, number, size) && b.random.chance(50);
  if (!is_local && !b.can_add_parameter()) return false;
  const Variable& own = declare_number(b, number);
  if (own.is_volatile) return true;
  const Type type = own.type;
  const Buffer buffer = is_local ? add_local(b, number, size, type.range)
                                 : add_output(b, number, b.plan.geometry.items(), type.range);
  const Expr cell = element_of(b, buffer, is_local ? local_id(b) : global_id(b));
  if (is_local) assign(b, cell, some_literal(b, number, type.range));
  b.add(view_of(cell, type, buffer.space)).unobserved = is_local;
  const Variable& pointer = declare_pointer(b, type, Space::Generic, address_of(own.place));
  const Expr name = address_of(pointer.place);
  b.emit(if_then(some_condition(b), {evaluate(assigned(name, address_of(cell)))}));
  emit_write_through(b, pointer);
  return true;
}

bool global_store(Builder& b) {
  if (!b.can_add_parameter()) return false;
  const NumericType number = some_type(b);
  const int length = number.width <= 4 && b.random.chance(35) ? b.random.between(2, 4) : 1;
  Type type = {number, some_range(b, number.scalar)};
  if (length > 1) {
    type.extents = {length};
    emit_write_through(b, declare_own_row(b, type));
    return true;
  }
  const Buffer output = add_output(b, number, b.plan.geometry.items(), type.range);
  const Expr cell = element_of(b, output, global_id(b));
  assign(b, cell, expression(b, number));
  b.add(view_of(cell, type, Space::Global));
  return true;
}

}  // namespace clhunt::generator
