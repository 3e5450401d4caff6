#include "oracle/builtins/stateful/bind.hpp"
#include "oracle/interpreter/compiler.hpp"

namespace clhunt::oracle::interpreter {
namespace {

bool may_lead_to_memory(const Operand& argument) {
  const TypeKind kind = argument.type->kind;
  return kind == TypeKind::Pointer || kind == TypeKind::Record || kind == TypeKind::Image;
}

bool is_string_literal(const Tree& tree, ExprId id) {
  return tree[as_written(tree, id)].kind == ExprKind::String;
}

bool has_local_variables(const Tree& tree, DeclId function) {
  return std::ranges::any_of(tree.decls, [&](const Decl& each) {
    return each.parent == function && each.kind == DeclKind::Variable &&
           tree[each.type].space == AddressSpace::Local;
  });
}

}  // namespace

std::vector<Operand> Compiler::arguments_of(const Expr& call) {
  const std::vector<Register> registers = values(call.operands);
  std::vector<Operand> arguments;
  arguments.reserve(registers.size());
  for (size_t i = 0; i < registers.size(); ++i) {
    arguments.push_back({registers[i], &tree_.type_of(call.operands[i]),
                         is_string_literal(tree_, call.operands[i])});
  }
  return arguments;
}

Register Compiler::call(const Expr& expression) {
  const Decl& callee = tree_[expression.decl];
  if (callee.body == StmtId::None) return unsupported(callee.name + ", which is never defined");
  if (callee.members.size() != expression.operands.size()) {
    return unsupported("a call that does not match its function's parameters");
  }
  if (callee.is_kernel && has_local_variables(tree_, expression.decl)) {
    return unsupported("a call of a kernel with local variables, which is implementation-defined");
  }
  const std::vector<Operand> arguments = arguments_of(expression);
  if (has_global_variables_ || std::ranges::any_of(arguments, may_lead_to_memory)) {
    ++effects_.reads;
    ++effects_.writes;
  }
  if (function_ != DeclId::None) function(function_).callees.push_back(expression.decl);
  const Register result = enter(expression.decl, arguments, expression.place.range);

  // The callee's own registers hold the result only until it is called again.
  const Type& type = tree_[expression.type];
  if (type.kind == TypeKind::Void) return result;
  if (!type.is_aggregate()) {
    return code_.produce({.run = op::move, .a = result, .width = lanes_in(shape_of(type))});
  }
  const Location copy = new_temporary_object(type);
  write_whole(copy, result);
  return copy.base;
}

Register Compiler::enter(DeclId callee, std::span<const Operand> arguments, Range call) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const DeclId id = tree_[callee].members[i];
    const Variable& parameter = variable(id);
    const Type& type = tree_.type_of(id);
    const Instruction pass = {.run = op::pass,
                              .result = parameter.where,
                              .a = arguments[i].where,
                              .width = lanes_in(shape_of(type))};
    if (!parameter.private_slot) {
      code_.emit(pass);
      continue;
    }
    code_.emit({.run = op::begin_object,
                .result = parameter.where,
                .flag = true,
                .immediate = *parameter.private_slot});
    write_whole(locate_variable(id), code_.produce(pass));
    if (type.is_const) code_.emit({.run = op::seal_object, .a = parameter.where});
  }
  const CallSite& site = bytecode_.sites.emplace_back(
      CallSite{.name = tree_[callee].name, .loop_counters = loop_counters_at(call)});
  code_.jump({.run = op::call, .site = &site}, function(callee).entry);
  return function(callee).result;
}

Register Compiler::builtin_call(const Expr& expression, bool result_is_used) {
  const Type& type = tree_[expression.type];
  std::vector<Operand> arguments = arguments_of(expression);
  CallSite& site = bytecode_.sites.emplace_back(
      CallSite{.name = expression.text,
               .arguments = std::move(arguments),
               .result = &type,
               .loop_counters = loop_counters_at(expression.place.range)});
  Instruction instruction = {.type = shape_of(type).scalar,
                             .width = lanes_in(shape_of(type)),
                             .flag = result_is_used,
                             .site = &site};
  if (!stateful::bind(site, instruction)) return unsupported("the function " + expression.text);

  if (std::ranges::any_of(site.arguments, may_lead_to_memory)) {
    ++effects_.reads;
    const bool only_reads = site.name.starts_with("vload") || site.name.starts_with("read_image") ||
                            site.name.starts_with("get_") || site.name == "printf";
    if (!only_reads) ++effects_.writes;
  }
  bytecode_.has_group_functions = bytecode_.has_group_functions || site.rendezvous != nullptr;
  bytecode_.has_sub_group_functions =
      bytecode_.has_sub_group_functions || site.name.find("sub_group") != std::string_view::npos;
  bytecode_.has_printf = bytecode_.has_printf || site.name == "printf";
  return code_.produce(instruction);
}

}  // namespace clhunt::oracle::interpreter
