// Turns `a += b` into `a = b`, which frees what came before it.

#include "reducer/passes/pass.hpp"

namespace clhunt::reducer {

Changes simplify_assignments(const ParsedCase& parsed) {
  Changes changes;
  for (const ExprId id : parsed.expressions()) {
    const Expr& expr = parsed[id];
    if (expr.kind != ExprKind::Assign || expr.op == Operator::None) continue;
    changes.push_back({.edits = {{expr.name_range, "="}}, .bonus = 1.5});
  }
  return changes;
}

}  // namespace clhunt::reducer
