#include "syntax/walk.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <set>

namespace clhunt::syntax {

ExprId without_brackets(const Tree& tree, ExprId id) {
  while (tree[id].kind == ExprKind::Paren) id = tree[id].operands.front();
  return id;
}

void for_each_expr(const Tree& tree, ExprId root, const ExprVisitor& visit) {
  if (root == ExprId::None) return;
  visit(tree[root]);
  for (const ExprId operand : tree[root].operands) for_each_expr(tree, operand, visit);
  for_each_expr(tree, tree[root].body, visit);
}

void for_each_expr(const Tree& tree, StmtId root, const ExprVisitor& visit) {
  if (root == StmtId::None) return;
  const Stmt& statement = tree[root];
  for_each_expr(tree, statement.init, visit);
  for (const DeclId each : statement.decls) for_each_expr(tree, tree[each].initializer, visit);
  for_each_expr(tree, statement.expr, visit);
  for_each_expr(tree, statement.step, visit);
  for_each_expr(tree, statement.body, visit);
  for_each_expr(tree, statement.otherwise, visit);
  for (const StmtId child : statement.children) for_each_expr(tree, child, visit);
}

void for_each_reachable_expr(const Tree& tree, DeclId function, const ExprVisitor& visit) {
  std::set<DeclId> seen = {function};
  std::vector<DeclId> pending = {function};
  while (!pending.empty()) {
    const StmtId body = tree[pending.back()].body;
    pending.pop_back();
    for_each_expr(tree, body, [&](const Expr& expression) {
      if (expression.kind == ExprKind::Call && seen.insert(expression.decl).second) {
        pending.push_back(expression.decl);
      }
      visit(expression);
    });
  }
}

bool has_recursion(const Tree& tree) {
  std::map<DeclId, std::set<DeclId>> callees;
  for (const DeclId id : tree.top_level) {
    for_each_expr(tree, tree[id].body, [&](const Expr& call) {
      if (call.kind == ExprKind::Call) callees[id].insert(call.decl);
    });
  }
  // Takes away the functions that call none of the rest, until only cycles are left.
  const auto calls_none = [&callees](const auto& entry) {
    return std::ranges::none_of(entry.second,
                                [&](DeclId callee) { return callees.contains(callee); });
  };
  while (std::erase_if(callees, calls_none) != 0) {
  }
  return !callees.empty();
}

}  // namespace clhunt::syntax
