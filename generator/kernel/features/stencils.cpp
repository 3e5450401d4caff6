// A finite-volume stencil on a small cube: each cell meets its neighbour along every axis, and the
// mean of the two is multiplied by the rows of a matrix.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr int kLargestInput = 30;

struct Stencil {
  NumericType state;
  Buffer field;
  Buffer rows;
  Buffer flux;
  Expr here;
  int axes = 3;
  int step = -1;  // towards the neighbour
};

NumericType some_state_type(Builder& b) {
  Scalar scalar = b.random.chance(80) ? Scalar::Float : some_scalar(b);
  if (scalar == Scalar::Half || byte_size(scalar) < 4 || !b.plan.has(Feature::Float)) {
    scalar = Scalar::Int;
  }
  return {scalar, b.random.one_of({8, 8, 8, 8, 8, 4, 16})};
}

// Even numbers, so that the mean of two is whole.
Buffer even_input(Builder& b, NumericType type, int count) {
  const Wide low = is_unsigned(type.scalar) ? 0 : -kLargestInput;
  Elements contents = {type, static_cast<size_t>(count)};
  while (contents.lanes.size() < 13) {
    contents.lanes.push_back(bits_of_value(
        type.scalar, 2 * b.random.between(static_cast<int>(low) / 2, kLargestInput / 2)));
  }
  return add_input(b, std::move(contents), {low, kLargestInput});
}

Expr cell_index(const Geometry& geometry, const Expr& position) {
  const auto along = [&](int axis) {
    return known_within(swizzle(position, {axis}), Range::up_to(geometry.global.at(axis) - 1));
  };
  return along(0) + (along(1) + along(2) * geometry.global[1]) * geometry.global[0];
}

// Cells without a neighbour on some axis return at once.
void emit_boundary_test(Builder& b, const Stencil& stencil) {
  std::optional<Expr> outside;
  for (int axis = 0; axis < stencil.axes; ++axis) {
    const Expr coordinate = swizzle(stencil.here, {axis});
    const Expr test = stencil.step < 0 ? binary(Op::Less, coordinate, 1)
                                       : binary(Op::GreaterEqual, coordinate,
                                                b.plan.geometry.global.at(axis) - 1);
    outside = outside ? binary(Op::LogicalOr, *outside, test) : test;
  }
  b.emit(if_then(*outside, {jump("return")}));
  b.frame().items_have_left = true;
}

Expr emit_neighbour(Builder& b, const Stencil& stencil, const Expr& axis) {
  const Expr next = named(b.fresh("next"), stencil.here.type, stencil.here.range);
  b.emit(declaration(declarator({next.type}, next.text), stencil.here));
  const Op op = stencil.step < 0 ? Op::Subtract : Op::Add;
  if (b.uses(Feature::Subscripts, 90)) {
    b.emit(compound(op, element(next, axis, kInt, next.range), number(1)));
  } else {
    const auto is = [&](int value) { return binary(Op::Equal, axis, value); };
    b.emit(compound(op, next, vector_literal(next.type, {is(0), is(1), is(2), number(0)})));
  }
  return next;
}

Expr some_mean(Builder& b, const Expr& left, const Expr& right) {
  if (b.random.chance(20)) return b.random.chance(50) ? left - right : left + right;
  if (is_integer(left.type.scalar)) return (left + right) / 2;
  return known_within((left + right) * literal(left.type, 1, 1), left.range);
}

// Of two vectors of small whole numbers. rint removes the error that dot may have.
Expr inner_product(Builder& b, const Expr& left, const Expr& right) {
  const NumericType lane = {left.type.scalar};
  if (!is_floating(lane.scalar) || !b.uses(Feature::DotProducts, 90)) {
    const Expr products = temporary(b, left * right);
    return swizzle(products, {0}) + swizzle(products, {left.type.width - 1});
  }
  const Range range = product(product(left.range, right.range), Range::exactly(4));
  const auto dot = [&](const char* which) {
    Expr x = left;
    Expr y = right;
    while (x.type.width > 4) {
      x = half_of(x, which);
      y = half_of(y, which);
    }
    return builtin("dot", lane, range, {x, y});
  };
  const Expr total = left.type.width == 4 ? dot("lo") : dot("lo") + dot("hi");
  return builtin("rint", lane, total.range, {total});
}

void emit_row(Builder& b, const Stencil& stencil, const Expr& mean, const Expr& index,
              Variable& total, const Expr& row_number) {
  const Expr row = temporary(b, element_of(b, stencil.rows, index));
  const Expr weight = inner_product(b, row, mean);
  const Expr& sum = total.place;
  if (b.uses(Feature::Subscripts, 50)) {
    const Expr lane = fit(b, row_number, Range::up_to(sum.type.width - 1));
    assign(b, element(sum, lane, weight.type, sum.range), weight);
  } else {
    // At most 16 rows of 8 products, each of three inputs: far below what a float holds exactly.
    b.emit(
        compound(Op::Add, sum, b.random.chance(50) ? row * weight : splat(weight, sum.type.width)));
  }
  if (b.random.chance(20)) emit_statements(b, 1);
}

void emit_face(Builder& b, const Stencil& stencil, const Expr& axis) {
  const Geometry& geometry = b.plan.geometry;
  seal(b.control());
  const Expr next = emit_neighbour(b, stencil, axis);
  const Expr cell = cell_index(geometry, stencil.here);
  const Expr left = temporary(b, element_of(b, stencil.field, cell_index(geometry, next)));
  const Expr right = temporary(b, element_of(b, stencil.field, cell));
  const Expr mean = let(b, some_mean(b, left, right));
  Variable& total =
      declare(b, "sum", {stencil.state, stencil.flux.range}, literal(stencil.state, 0));
  total.writable = total.unobserved = false;
  const int count = stencil.rows.count / stencil.axes;
  emit_loop(b, b.random.chance(80) ? number(count) : hidden(b, count),
            [&](const Expr& row) { emit_row(b, stencil, mean, row + axis * count, total, row); });
  if (b.random.chance(30)) emit_statements(b, 2);
  const Expr face = element_of(b, stencil.flux, axis + cell * stencil.axes);
  b.emit(assigned(face, cast(face.type.scalar, total.place)));
}

}  // namespace

bool stencil(Builder& b) {
  const Geometry& geometry = b.plan.geometry;
  if (b.control().depth > 0 || b.control().label || b.control().holds_group ||
      b.used.contains(Feature::Stencils) || !b.plan.has(Feature::Vectors)) {
    return false;
  }
  b.use(Feature::Stencils);
  Stencil made = {.state = some_state_type(b),
                  .axes = b.random.one_of({2, 3, 3, 3}),
                  .step = b.random.one_of({-1, -1, 1})};
  const Scalar scalar = made.state.scalar;
  made.field = even_input(b, made.state, geometry.items());
  made.rows = even_input(b, made.state, made.axes * b.random.one_of({8, 8, 8, 8, 4, 5}));
  const NumericType stored = {is_floating(scalar) && b.random.chance(50) ? Scalar::Int : scalar,
                              made.state.width};
  made.flux = add_output(b, stored, made.axes * geometry.items(),
                         is_floating(scalar) ? Range::around_zero(1 << 22) : full_range(scalar));
  std::vector<Expr> ids;
  for (int axis = 0; axis < 3; ++axis) {
    const Range range = Range::up_to(geometry.global.at(axis) - 1);
    ids.push_back(without_cast(work_item_query("get_global_id", axis, range, false)));
  }
  ids.push_back(number(0));
  made.here = named("here", {Scalar::Int, 4}, Range::up_to(geometry.items()));
  b.emit(declaration("int4 here", vector_literal(made.here.type, std::move(ids))));
  emit_boundary_test(b, made);
  emit_loop(b, b.random.chance(80) ? number(made.axes) : hidden(b, made.axes),
            [&](const Expr& axis) { emit_face(b, made, axis); });
  return true;
}

}  // namespace clhunt::generator
