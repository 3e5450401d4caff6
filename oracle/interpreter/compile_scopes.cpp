// The lifetimes of private variables: they begin and end with their block, however control gets in
// or out.
#include "oracle/interpreter/compiler.hpp"

namespace clhunt::oracle::interpreter {

bool is_automatic(const Tree& tree, DeclId id) {
  return tree[id].kind == DeclKind::Variable && !tree[id].has_program_lifetime &&
         tree.type_of(id).space != AddressSpace::Local;
}

bool is_jump_target(const Stmt& statement) {
  using enum StmtKind;
  return statement.kind == Case || statement.kind == Default || statement.kind == Label;
}

std::vector<DeclId> Compiler::variables_of(StmtId scope) const {
  std::vector<DeclId> result;
  const auto collect = [&](StmtId id) {
    while (id != StmtId::None && is_jump_target(tree_[id])) id = tree_[id].body;
    if (id == StmtId::None) return;
    for (const DeclId each : tree_[id].decls) {
      if (is_automatic(tree_, each)) result.push_back(each);
    }
  };
  collect(tree_[scope].init);
  std::ranges::for_each(tree_[scope].children, collect);
  return result;
}

// From the statement itself out to the function's body.
std::vector<StmtId> Compiler::enclosing(StmtId id) const {
  std::vector<StmtId> chain;
  for (; id != StmtId::None; id = parents_[static_cast<size_t>(id)]) chain.push_back(id);
  return chain;
}

void Compiler::enter_scope(StmtId scope, bool may_skip_declarations) {
  for (const DeclId id : variables_of(scope)) {
    const Variable& each = variable(id);
    const AtPlace at(*this, tree_[id].place);
    if (each.private_slot) {
      code_.emit({.run = op::begin_object, .result = each.where, .immediate = *each.private_slot});
    } else if (may_skip_declarations) {
      code_.emit({.run = op::forget,
                  .result = each.where,
                  .width = lanes_in(shape_of(tree_.type_of(id)))});
    }
  }
}

void Compiler::leave_scope(StmtId scope) {
  std::vector<DeclId> ending = variables_of(scope);
  if (function_ != DeclId::None && scope == tree_[function_].body) {
    ending.insert(ending.end(), tree_[function_].members.begin(), tree_[function_].members.end());
    end_promise(function_);
  }
  for (const DeclId id : ending) {
    end_promise(id);
    if (const auto slot = variable(id).private_slot) {
      code_.emit({.run = op::end_object, .immediate = *slot});
    }
  }
}

void Compiler::cross_scopes(StmtId from, StmtId to) {
  std::vector<StmtId> left = enclosing(from);
  std::vector<StmtId> entered = enclosing(to);
  while (!left.empty() && !entered.empty() && left.back() == entered.back()) {
    left.pop_back();
    entered.pop_back();
  }
  for (const StmtId scope : left) leave_scope(scope);
  for (const StmtId scope : entered) {
    const StmtKind kind = tree_[scope].kind;
    if (kind == StmtKind::For || kind == StmtKind::While || kind == StmtKind::Do) {
      fail(Problem::Unsupported, "a jump into a loop, which is implementation-defined");
    }
    enter_scope(scope, true);
  }
}

}  // namespace clhunt::oracle::interpreter
