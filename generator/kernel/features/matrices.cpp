// Matrices and images as people index them: by rows whose length is known only at run time, and
// behind a test of the work-item's coordinates.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Expr coordinate_test(Builder& b, int axis) {
  const Geometry& geometry = b.plan.geometry;
  const int first = geometry.offset.at(axis);
  const int count = geometry.global.at(axis);
  Expr id = work_item_query("get_global_id", axis, {first, first + count - 1}, false);
  if (b.random.chance(70)) id = cast(Scalar::Int, id);
  const int shift = b.random.one_of({0, 0, 0, 1, 2});
  // Most items go on, so that the rest of the kernel still counts.
  const int idle = b.random.below(count / 4 + 1);
  if (b.random.chance(30)) return binary(Op::Less, id + shift, hidden(b, first + shift + idle));
  const int end = first + count + shift - idle;
  return b.random.chance(70) ? binary(Op::GreaterEqual, id + shift, hidden(b, end))
                             : binary(Op::Greater, id + shift, hidden(b, end - 1));
}

}  // namespace

// Drivers turn such a test into the bounds of their loop over the work-items, if it comes first.
bool bounds_guard(Builder& b) {
  const Control& control = b.control();
  if (b.in_helper() || control.depth > 0 || control.holds_group || !control.may_return ||
      b.group_operations > 0 || b.frame().items_have_left)
    return false;
  Expr test = coordinate_test(b, 0);
  for (int more = b.random.below(3); more > 0; --more)
    test =
        binary(Op::LogicalOr, test, coordinate_test(b, b.random.below(b.plan.geometry.dimensions)));
  b.prologue.push_back(if_then(test, {jump("return")}));
  b.frame().items_have_left = true;
  return true;
}

bool matrix_loops(Builder& b) {
  const NumericType type = some_type(b);
  const int rows = b.random.between(2, 4);
  const int columns = std::min(b.random.one_of({3, 4, 8, 9}), b.trips_left() / rows);
  if (some_trip_limit(b) == 0 || columns < 2 || type.width > 4 || !b.can_add_parameter())
    return false;
  const int pitch = std::max(rows, columns) + b.random.below(3);
  const int size = (std::max(rows, columns) + 1) * pitch + 1;
  const Buffer input = some_input(b, type, size);
  const Variable& matrix = declare_own_row(b, {type, some_range(b, type.scalar), {size}});
  const Expr stride = b.random.chance(75) ? let(b, hidden(b, pitch)) : number(pitch);
  const auto cell = [&](const Expr& row, const Expr& column) {
    return element(matrix.place, row * stride + column, type, matrix.type.range);
  };

  emit_loop(b, exact_trip_count(b, rows), [&](const Expr& i) {
    emit_loop(b, exact_trip_count(b, columns), [&](const Expr& j) {
      const Expr term = element_of(b, input, b.random.chance(50) ? i * stride + j : j * stride + i);
      const int form = b.random.below(4);
      const Expr old = form == 0 ? cell(j, i) : form == 1 ? cell(i, j + 1) : cell(i, j);
      const Expr place = form == 2 ? cell(i + 1, j) : cell(i, j);
      assign(b, place, arithmetic(b, b.random.one_of({Op::Add, Op::Multiply}), old, term));
    });
  });
  return true;
}

}  // namespace clhunt::generator
