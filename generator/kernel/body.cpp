#include "generator/kernel/body.hpp"

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// The variable that any value can be absorbed into. Where it is the output element itself,
// nothing has to follow the last random statement, which can then end the kernel.
void add_checksum(Builder& b, bool in_memory) {
  const Type type = {kUInt, full_range(Scalar::UInt)};
  const Buffer output = add_output(b, kUInt, b.plan.geometry.items(), type.range);
  const Expr cell = element_of(b, output, global_id(b));
  if (in_memory) {
    b.add(view_of(cell, type, Space::Global)).unobserved = true;
  } else {
    const Expr checksum = declare(b, "h", type, load_input(b, kUInt)).place;
    b.frame().result = assigned(cell, checksum);
  }
}

void store_number(Builder& b, Expr value) {
  // The sign of a zero is often open, and an integer has none.
  if (is_floating(value.type.scalar) && b.random.chance(75)) {
    const Wide scale = Wide{1} << value.range.fraction_bits;
    if (is_defined(Op::Multiply, value, literal(value.type, scale))) value = value * scale;
    value = cast(Scalar::Int, std::move(value));
  }
  const Buffer output = add_output(b, value.type, b.plan.geometry.items(), value.range);
  b.emit(assigned(element_of(b, output, global_id(b)), std::move(value)));
}

// The first variables get a buffer each, after the later ones have been absorbed into them.
void store_results(Builder& b, size_t stored) {
  close_scope(b, stored);
  const std::deque<Variable>& variables = b.frame().variables;
  for (size_t index = 1; index < stored; ++index) store_number(b, variables[index].place);
  if (b.frame().result) b.emit(*b.frame().result);
}

}  // namespace

void mixed_body(Builder& b) {
  const bool is_bare = b.random.chance(b.plan.size < 1200 ? 50 : 10);
  add_checksum(b, is_bare);
  if (!is_bare) {
    for (const NumericType type : b.plan.types) declare_number(b, type);
    if (b.random.chance(60)) {
      const NumericType type = some_type(b);
      b.random.chance(50) ? declare_number(b, type) : declare_accumulator(b, type);
    }
  }
  const size_t stored = b.frame().variables.size();
  const std::vector<Feature>& always = row_of(b.plan.profile).always;
  if (!always.empty() && b.plan.has(always[0])) {
    const StatementMaker opening = row_of(always[0]).statement;
    if (opening != nullptr && opening(b)) b.use(always[0]);
  }
  while (!b.is_full()) emit_statements(b, 1);
  store_results(b, stored);
}

}  // namespace clhunt::generator
