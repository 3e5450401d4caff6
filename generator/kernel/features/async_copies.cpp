// Asynchronous copies between global and local memory, plain and strided.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

void emit_copy_and_wait(Builder& b, Expr target, Expr source, int count, int stride) {
  std::vector<Expr> arguments = {std::move(target), std::move(source), number(count)};
  if (stride > 1) arguments.push_back(number(stride));
  arguments.push_back(number(0));
  const char* name = stride > 1 ? "async_work_group_strided_copy" : "async_work_group_copy";
  const std::string event = b.fresh("e");
  b.emit(declaration("event_t " + event, builtin(name, std::move(arguments))));
  ++b.group_operations;
  if (b.random.chance(30)) emit_update(b);
  b.emit(builtin("wait_group_events", {number(1), address_of(word(event))}));
}

}  // namespace

bool async_copy(Builder& b) {
  if (!can_share(b) || !b.can_add_parameter()) return false;
  const Geometry& geometry = b.plan.geometry;
  const NumericType type = some_shareable_type(b);
  const Range range = some_range(b, type.scalar);
  const int stride = b.random.one_of({1, 1, 2, 3});
  // Copying a 3-vector out would take its unwritten fourth lane along.
  const bool inward = type.width == 3 || b.random.chance(65);
  const int count = inward ? b.random.between(1, 2 * geometry.group_size()) : geometry.group_size();
  const int span = count * stride;
  const Buffer tile = add_local(b, type, count, range);
  if (b.control().repeats) emit_barrier(b, Space::Local);  // after the last round's use of the tile
  if (inward) {
    const Buffer input =
        add_input(b, some_elements(b, type, span * geometry.groups(), range), range, false);
    const Expr source = advanced(pointer_to(b, input), group_id(b) * span);
    if (b.random.chance(20)) b.emit(builtin("prefetch", {source, number(count)}));
    emit_copy_and_wait(b, pointer_to(b, tile), source, count, stride);
    absorb(b, element_of(b, tile, some_index(b, count)));
  } else {
    const Buffer output = add_output(b, type, span * geometry.groups(), range, Access::Shared);
    const Expr own = element_of(b, tile, local_id(b));
    assign(b, own, expression(b, type));
    emit_barrier(b, Space::Local);
    emit_copy_and_wait(b, advanced(pointer_to(b, output), group_id(b) * span), pointer_to(b, tile),
                       count, stride);
  }
  return true;
}

}  // namespace clhunt::generator
