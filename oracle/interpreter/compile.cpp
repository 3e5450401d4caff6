#include <fmt/core.h>

#include "oracle/interpreter/compiler.hpp"

namespace clhunt::oracle::interpreter {
namespace {

constexpr uint64_t kLargestAggregate = uint64_t{1} << 26;

}  // namespace

Bytecode compile(const Tree& tree, DeclId kernel, const CompileOptions& options) {
  return Compiler(tree, options).compile(kernel);
}

Compiler::AtPlace::AtPlace(Compiler& compiler, const Place& place)
    : code_(compiler.code_), outer_(code_.position) {
  if (place.line == 0) return;
  const int skipped = place.file == 0 ? compiler.options_.first_line - 1 : 0;
  code_.position = {static_cast<int>(place.line) + skipped, place.file};
}

Compiler::Compiler(const Tree& tree, const CompileOptions& options)
    : tree_(tree),
      options_(options),
      address_taken_(tree.decls.size()),
      reassigned_(tree.decls.size()),
      parents_(tree.stmts.size(), StmtId::None) {
  for (const Expr& expression : tree.exprs) {
    const bool assigns = expression.kind == ExprKind::Assign && expression.op == Operator::None;
    if (expression.op != Operator::AddressOf && !assigns) continue;
    const Expr& operand = tree[as_written(tree, expression.operands[0])];
    if (operand.kind != ExprKind::Name) continue;
    (assigns ? reassigned_ : address_taken_)[static_cast<size_t>(operand.decl)] = true;
  }
  for (size_t index = 0; index < tree.stmts.size(); ++index) {
    const Stmt& parent = tree.stmts[index];
    const auto adopt = [&](StmtId child) {
      if (child != StmtId::None) parents_[static_cast<size_t>(child)] = static_cast<StmtId>(index);
    };
    std::ranges::for_each(parent.children, adopt);
    std::ranges::for_each(std::array{parent.init, parent.body, parent.otherwise}, adopt);
    if (parent.kind == StmtKind::Label) labelled_[parent.label] = static_cast<StmtId>(index);
  }
  find_goto_loops();
  has_global_variables_ = std::ranges::any_of(tree.decls, [&](const Decl& each) {
    return each.has_program_lifetime && tree[each.type].space == AddressSpace::Global;
  });
  bytecode_.shared_slots.push_back({"null", AddressSpace::Constant});
}

Bytecode Compiler::compile(DeclId kernel) && {
  kernel_ = kernel;
  compile_entry(kernel);
  while (!pending_.empty()) {
    const DeclId id = pending_.back();
    pending_.pop_back();
    const AtPlace at(*this, tree_[id].place);
    code_.begin_function();
    tree_[id].kind == DeclKind::Function ? compile_function(id) : compile_initialiser(id);
  }
  reject_recursion();
  code_.resolve_jumps();
  for (const auto& [place, start] : initialisers_) bytecode_.initialisers.push_back(start);
  return std::move(bytecode_);
}

void Compiler::compile_entry(DeclId kernel) {
  const AtPlace at(*this, tree_[kernel].place);
  std::vector<Operand> arguments;
  for (const DeclId parameter : tree_[kernel].members) {
    const Type& type = tree_.type_of(parameter);
    arguments.push_back({code_.permanent(shape_of(type).width), &type});
    bytecode_.arguments.push_back(arguments.back().where);
  }
  bytecode_.entry = bytecode_.code.size();
  enter(kernel, arguments, {});
  code_.emit({.run = op::stop});
}

void Compiler::compile_function(DeclId id) {
  function_ = id;
  code_.bind(function(id).entry);
  begin_promises(id);
  statement(tree_[id].body);
  check_may_return();
  if (tree_.type_of(id).kind != TypeKind::Void) {
    fail(Problem::MissingReturn, fmt::format("{} ends without returning a value", tree_[id].name));
  }
  code_.emit({.run = op::leave});
}

void Compiler::compile_initialiser(DeclId id) {
  const Decl& declared = tree_[id];
  function_ = DeclId::None;
  initialisers_.emplace(declared.place.range.begin, bytecode_.code.size());
  const Location location = locate_variable(id);
  if (declared.initializer != ExprId::None) initialise(location, declared.initializer);
  if (location.type->is_const || location.type->space == AddressSpace::Constant) {
    code_.emit({.run = op::seal_object, .a = location.base});
  }
  code_.emit({.run = op::stop});
}

// Takes away the functions that call nothing, until only cycles and their callers are left.
void Compiler::reject_recursion() const {
  std::map<DeclId, size_t> calls_left;
  std::multimap<DeclId, DeclId> callers;
  std::vector<DeclId> leaves;
  for (const auto& [id, each] : functions_) {
    calls_left[id] = each.callees.size();
    for (const DeclId callee : each.callees) callers.emplace(callee, id);
    if (each.callees.empty()) leaves.push_back(id);
  }
  while (!leaves.empty()) {
    const auto [first, last] = callers.equal_range(leaves.back());
    calls_left.erase(leaves.back());
    leaves.pop_back();
    for (auto edge = first; edge != last; ++edge) {
      if (--calls_left[edge->second] == 0) leaves.push_back(edge->second);
    }
  }
  if (calls_left.empty()) return;
  DeclId in_cycle = calls_left.begin()->first;
  for (size_t i = 0; i < calls_left.size(); ++i) {
    in_cycle = *std::ranges::find_if(functions_.at(in_cycle).callees,
                                     [&](DeclId callee) { return calls_left.contains(callee); });
  }
  const Instruction& entry = bytecode_.code[code_.address_of(functions_.at(in_cycle).entry)];
  Fault fault(Problem::Recursion, fmt::format("{} is recursive", tree_[in_cycle].name), entry.line);
  fault.file = entry.file;
  throw Fault(std::move(fault));
}

Compiler::Function& Compiler::function(DeclId id) {
  const auto [entry, is_new] = functions_.try_emplace(id);
  if (is_new) {
    const Type& result = tree_.type_of(id);
    entry->second.entry = code_.new_label();
    entry->second.result = code_.typed(result);
    if (result.is_aggregate()) {
      entry->second.result_slot = private_slot(result, "a returned value", result.alignment);
    }
    pending_.push_back(id);
  }
  return entry->second;
}

const Compiler::Variable& Compiler::variable(DeclId id) {
  const auto [entry, is_new] = variables_.try_emplace(id);
  Variable& result = entry->second;
  if (!is_new) return result;
  const Decl& declared = tree_[id];
  const Type& type = tree_.type_of(id);
  if (declared.has_program_lifetime || type.space == AddressSpace::Local) {
    result = {shared_object({declared.name, type.space, type.size, declared.alignment}), true};
    if (declared.has_program_lifetime) pending_.push_back(id);
  } else if (type.is_aggregate() || address_taken_[static_cast<size_t>(id)]) {
    result = {code_.permanent(1), true, private_slot(type, declared.name, declared.alignment)};
  } else {
    result = {code_.typed(type)};
  }
  return result;
}

Register Compiler::shared_object(Slot slot) {
  bytecode_.shared_slots.push_back(std::move(slot));
  return code_.constant(make_pointer(static_cast<uint32_t>(bytecode_.shared_slots.size() - 1)));
}

uint32_t Compiler::private_slot(const Type& type, std::string name, uint32_t alignment) {
  bytecode_.private_slots.push_back({std::move(name), AddressSpace::Private, type.size, alignment});
  return static_cast<uint32_t>(bytecode_.private_slots.size() - 1);
}

uint32_t Compiler::padding_index(const Type& type, UnionMembers members) {
  if (type.size > kLargestAggregate) {
    throw Fault(Problem::MemoryLimit, fmt::format("{} is too large to interpret", type.spelling),
                code_.position.line);
  }
  const auto [entry, is_new] =
      paddings_.try_emplace({&type, members}, static_cast<uint32_t>(bytecode_.paddings.size()));
  if (is_new) bytecode_.paddings.push_back(padding_of(tree_, type, members));
  return entry->second;
}

Register Compiler::fail(Problem problem, const std::string& reason) {
  code_.emit({.run = op::fail, .immediate = bytecode_.faults.size()});
  bytecode_.faults.emplace_back(problem, reason);
  return code_.constant(Lane{}, kVectorWidths.back());
}

Register Compiler::unsupported(std::string_view what) {
  return fail(Problem::Unsupported, fmt::format("the oracle does not support {}", what));
}

}  // namespace clhunt::oracle::interpreter
