#include "generator/kernel/builtins/arguments.hpp"
#include "generator/kernel/builtins/builtins.hpp"
#include "generator/kernel/builtins/edge_values.hpp"
#include "generator/kernel/builtins/walk.hpp"
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr Range kAnyBits = {0, 1};  // swept values go nowhere that a range would matter

// A buffer with one element for each work-item. vload_half3 and vstore_half3 pack theirs.
Elements item_elements(const Probe& probe, NumericType type, int items) {
  const bool packed =
      type.scalar == Scalar::Half && (probe.stem == "vload_half" || probe.stem == "vstore_half");
  if (packed) return {{Scalar::Half}, static_cast<size_t>(items * type.width)};
  return {type, static_cast<size_t>(items)};
}

Expr add_swept_buffer(Builder& b, Elements contents, bool is_input, bool as_halves) {
  const std::string name = b.fresh(is_input ? "in" : "out");
  const std::string element = as_halves ? "half" : name_of(contents.type);
  add_parameter(b, (is_input ? "global const " : "global ") + element + "* " + name,
                {name, BufferArg{std::move(contents)}});
  return word(name);
}

Expr own_element(Builder& b, const Expr& buffer, NumericType type) {
  return element(buffer, global_id(b), type, kAnyBits);
}

// Each operand is a constant, or comes from a buffer that gives every work-item its own values.
std::vector<Expr> swept_operands(Builder& b, const Probe& probe, const oracle::Overload& overload,
                                 const std::vector<bool>& constant) {
  const bool splat = overload.parameters[0].width > 4 && std::ranges::count(constant, true) > 0 &&
                     b.random.chance(is_floating(overload.parameters.back().scalar) ? 75 : 40);
  const CallArguments constants = draw_arguments(b.random, probe, overload, splat);
  const int items = b.plan.geometry.items();
  std::vector<CallArguments> rows;
  rows.reserve(items);
  for (int item = 0; item < items; ++item) {
    rows.push_back(redraw_arguments(b.random, probe, overload, constants, constant));
  }
  std::vector<Expr> operands;
  for (size_t i = 0; i < constants.size(); ++i) {
    if (constant[i]) {
      operands.push_back(constant_of(constants[i]));
      continue;
    }
    Elements contents = item_elements(probe, overload.parameters[i], items);
    for (const CallArguments& row : rows) {
      for (const oracle::Lane& lane : row[i].lanes()) contents.lanes.push_back(lane.bits);
    }
    const bool loads_half = probe.kind == Probe::Kind::HalfLoad;
    const Expr buffer = add_swept_buffer(b, std::move(contents), true, loads_half);
    operands.push_back(loads_half ? buffer : own_element(b, buffer, overload.parameters[i]));
  }
  return operands;
}

Expr swept_output(Builder& b, const Probe& probe, NumericType type) {
  Elements contents = item_elements(probe, type, b.plan.geometry.items());
  contents.lanes = {0};
  return add_swept_buffer(b, std::move(contents), false, probe.kind == Probe::Kind::HalfStore);
}

void store_own(Builder& b, const Expr& buffer, const Expr& value) {
  b.emit(node(Expr::Form::Assignment, "", {own_element(b, buffer, value.type), value}));
}

Expr infix(Op op, std::vector<Expr> operands, NumericType type) {
  Expr result = node(Expr::Form::Binary, "", std::move(operands), type);
  result.op = op;
  return result;
}

// The second result goes straight to its output, or by way of a private variable.
void emit_with_second(Builder& b, const Probe& probe, const oracle::Overload& overload,
                      std::vector<Expr> operands, const Expr& output) {
  const NumericType type = *overload.second_result;
  const Expr second = swept_output(b, probe, type);
  const bool direct = b.random.chance(50);
  const Expr place = direct ? own_element(b, second, type) : named(b.fresh("part"), type, kAnyBits);
  if (!direct) b.emit(declaration(name_of(type) + " " + place.text));
  operands.push_back(address_of(place));
  store_own(b, output, builtin(probe.stem, std::move(operands), overload.result));
  if (!direct) store_own(b, second, place);
}

void emit_probe(Builder& b, const Probe& probe, const oracle::Overload& overload,
                const std::vector<bool>& constant) {
  std::vector<Expr> operands = swept_operands(b, probe, overload, constant);
  const Expr output = swept_output(b, probe, overload.result);
  const std::string name = function_name(probe, overload);
  if (probe.kind == Probe::Kind::HalfStore) {
    b.emit(builtin(name, {operands[0], global_id(b), output}));
  } else if (probe.kind == Probe::Kind::HalfLoad) {
    store_own(b, output, builtin(name, {global_id(b), operands[0]}, overload.result));
  } else if (probe.kind == Probe::Kind::Operator) {
    store_own(b, output, infix(probe.op, std::move(operands), overload.result));
  } else if (overload.second_result) {
    emit_with_second(b, probe, overload, std::move(operands), output);
  } else {
    store_own(b, output, builtin(name, std::move(operands), overload.result));
  }
}

// One argument, or all of them: compilers specialise the first kind of call and fold the second.
std::vector<bool> some_constants(Builder& b, size_t count) {
  std::vector<bool> constant(count, b.random.chance(40));
  constant[b.random.chance(60) ? count - 1 : b.random.below(static_cast<int>(count))] = true;
  return constant;
}

}  // namespace

void write_builtin_sweep(Builder& b) {
  for (const auto& [probe, overload] : sweep_step(b.plan)) {
    if (b.plan.language < language_needed(*probe)) continue;
    const size_t count = overload->parameters.size();
    emit_probe(b, *probe, *overload, std::vector<bool>(count));
    if (probe->kind != Probe::Kind::HalfLoad && b.random.chance(45)) {
      emit_probe(b, *probe, *overload, some_constants(b, count));
    }
  }
}

}  // namespace clhunt::generator
