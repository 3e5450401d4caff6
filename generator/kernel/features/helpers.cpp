// Functions of the kernel's own, taking numbers, structs and pointers. One is written where it is
// first called, and so may hold barriers if that place may.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr size_t kDeepestCall = 2;

using Imports = decltype(Frame::imports);

bool is_pointer_parameter(const Variable& parameter) {
  return parameter.place.form != Expr::Form::Name || !parameter.type.extents.empty();
}

// The caller's variables that can be passed for a pointer or struct parameter.
std::vector<Variable*> passable_for(Builder& b, const Variable& parameter) {
  return variables_where(b, [&](const Variable& variable) {
    return variable.type == parameter.type && is_pointable(variable) &&
           (!is_pointer_parameter(parameter) || variable.space == parameter.space);
  });
}

bool is_callable(Builder& b, const Helper& helper) {
  if (b.control().trips > helper.trips || (helper.needs_group && !b.converged())) return false;
  return std::ranges::all_of(helper.parameters, [&](const Variable& parameter) {
    const bool is_number = !is_pointer_parameter(parameter) && parameter.type.is_number();
    return is_number || !passable_for(b, parameter).empty();
  });
}

Variable some_parameter(Builder& b, std::vector<std::string>& declarations) {
  const std::string name = b.fresh("x");
  const std::vector<Variable*> pointable = variables_where(b, is_pointable);
  if (!pointable.empty() && b.random.chance(45)) {
    const Variable& model = *b.random.pick(pointable);
    const Type& type = model.type;
    if (type.record && type.extents.empty() && b.random.chance(60)) {
      declarations.push_back(declarator(type, name));
      return view_of(word(name), type, Space::Private);
    }
    const bool is_spelled_as_array =
        type.extents.size() == 1 && model.space != Space::Generic && b.random.chance(50);
    declarations.push_back(is_spelled_as_array ? qualifier_of(model.space) + declarator(type, name)
                                               : pointer_type(type, model.space) + " " + name);
    return pointee(name, type, model.space);
  }
  const NumericType number = some_type(b);
  const Type type = {number, some_range(b, number.scalar)};
  declarations.push_back(declarator(type, name));
  return view_of(word(name), type, Space::Private);
}

std::string some_specifiers(Builder& b) {
  std::string text =
      b.random.one_of({"", "", "", "", "", "", "", "__attribute__((noinline)) ",
                       "__attribute__((noinline)) ", "__attribute__((always_inline)) "});
  if (b.plan.language >= Language::C12 && b.random.chance(35)) {
    b.requirements.emplace(feature::kOpenClC12);
    text += text.empty() && b.random.chance(50) ? "static inline " : "static ";
  }
  return text;
}

void emit_helper_body(Builder& b, const Helper& helper) {
  for (Variable parameter : helper.parameters) {
    parameter.unobserved = !is_pointer_parameter(parameter);
    b.add(std::move(parameter));
  }
  const NumericType number = some_type(b);
  const Type sink =
      helper.result.record ? Type{number, some_range(b, number.scalar)} : helper.result;
  const Expr result = declare(b, "r", sink, expression_within(b, sink.number, sink.range)).place;
  if (!helper.result.record) b.frame().result = result;
  // The result goes first, so that it outlives the parameters.
  std::deque<Variable>& variables = b.frame().variables;
  std::rotate(variables.begin(), variables.end() - 1, variables.end());
  emit_statements(b, 3);
  close_scope(b, 1);
  if (!helper.result.record) return b.emit(return_value(result));
  const Variable& record =
      declare(b, "s", helper.result, some_initialiser(b, helper.result, false));
  mix_into(b, number_in(b, record), result);
  b.emit(return_value(record.place));
}

// Adds the function to the program, with the body that `fill` emits. Gives what that needs of the
// caller's, which follows the other parameters.
Imports write_function(Builder& b, Function function, const Fill& fill) {
  const Control control = {
      .converged = b.converged(), .repeats = true, .trips = b.control().trips, .depth = 1};
  b.frames.push_back({.control = control});
  fill();
  Imports imports = std::move(b.frame().imports);
  function.body = std::move(b.frame().blocks.front());
  b.frames.pop_back();
  for (const auto& [name, declaration] : imports) function.parameters.push_back(declaration);
  b.program.functions.push_back(std::move(function));
  return imports;
}

Helper define_helper(Builder& b) {
  Helper helper = {.name = b.fresh("f"), .trips = b.control().trips};
  Function function;
  for (int count = b.random.between(1, 3); count > 0; --count) {
    helper.parameters.push_back(some_parameter(b, function.parameters));
  }
  const NumericType number = some_type(b);
  helper.result =
      b.uses(Feature::Structs, 35) ? some_struct(b) : Type{number, some_range(b, number.scalar)};
  function.head = some_specifiers(b) + declarator(helper.result, helper.name);

  const int group_operations = b.group_operations;
  helper.imports = write_function(b, function, [&] { emit_helper_body(b, helper); });
  helper.needs_group = b.group_operations > group_operations;
  return b.helpers.emplace_back(std::move(helper));
}

Expr argument_for(Builder& b, const Variable& parameter) {
  const Type& type = parameter.type;
  if (is_pointer_parameter(parameter))
    return pointer_into(*b.random.pick(passable_for(b, parameter)));
  if (type.record) return b.random.pick(passable_for(b, parameter))->place;
  return without_cast(expression_within(b, type.number, type.range));
}

}  // namespace

bool helper_call(Builder& b) {
  std::vector<Helper> callable = b.helpers;
  std::erase_if(callable, [&](const Helper& helper) { return !is_callable(b, helper); });
  const bool reuses = !callable.empty() && b.random.chance(60);
  if (!reuses && (b.frames.size() > kDeepestCall || b.is_full())) return false;
  const Helper helper = reuses ? b.random.pick(callable) : define_helper(b);
  std::vector<Expr> arguments;
  arguments.reserve(helper.parameters.size());
  for (const Variable& parameter : helper.parameters)
    arguments.push_back(argument_for(b, parameter));
  for (const auto& [name, declaration] : helper.imports) {
    b.import(name, declaration);
    arguments.push_back(word(name));
  }
  if (helper.needs_group) ++b.group_operations;
  // A call may write through its pointers, so it stands alone in a declaration.
  declare(b, "t", helper.result, node(Expr::Form::Call, helper.name, std::move(arguments)));
  return true;
}

// It stores to an output of its own. Its local memory comes from the caller, since it is up to the
// implementation what a called kernel's own local variables are.
bool kernel_call(Builder& b) {
  // The ids become parameters, and no parameter of a kernel may be a size_t.
  if (b.frames.size() > kDeepestCall || b.is_full() || !b.can_add_parameter() ||
      b.plan.id_style == IdStyle::SizeT) {
    return false;
  }
  const std::string name = b.fresh("k");
  const Type type = {kUInt, full_range(Scalar::UInt)};
  const Buffer output = add_output(b, kUInt, b.plan.geometry.items(), type.range);
  std::vector<Expr> arguments = {expression(b, kUInt)};
  const std::string parameter = b.fresh("x");
  const Function function = {"kernel void " + name, {declarator(type, parameter)}};
  const Imports imports = write_function(b, function, [&] {
    Variable& sum = b.add(view_of(word(parameter), type, Space::Private));
    sum.unobserved = true;
    emit_statements(b, 3);
    close_scope(b, 1);
    mix_into(b, element_of(b, output, global_id(b)), sum.place);
  });
  for (const auto& imported : imports) arguments.push_back(word(imported.first));
  if (b.random.chance(85)) b.emit(node(Expr::Form::Call, name, std::move(arguments)));
  return true;
}

}  // namespace clhunt::generator
