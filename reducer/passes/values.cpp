// Replaces an expression by the value that the oracle saw, or by a plain one.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

bool is_constant_text(const ParsedCase& parsed, ExprId id) {
  const Expr& expr = parsed[id];
  return expr.kind == ExprKind::Literal && parsed.tokens_in(expr.place.range).size() == 1;
}

// A statement that is only a value does nothing, and a loop with a fixed condition never ends.
bool is_worth_a_value(const ParsedCase& parsed, ExprId id) {
  if (parsed.reader(id) == ExprId::None || is_constant_text(parsed, id)) return false;
  const StmtId statement = parsed.statement_of(id);
  if (parsed.written_parent(id) != ExprId::None || statement == StmtId::None) return true;
  return parsed[statement].kind != StmtKind::Expression && !is_loop(parsed[statement]);
}

bool may_be_null(const ParsedCase& parsed, ExprId id) {
  const ExprId above = parsed.written_parent(id);
  if (above == ExprId::None) return true;
  const ExprKind kind = parsed[above].kind;
  return kind == ExprKind::Call || kind == ExprKind::InitList || kind == ExprKind::Assign;
}

}  // namespace

Changes use_values(const ParsedCase& parsed) {
  Changes changes;
  for (const ExprId id : parsed.expressions()) {
    if (parsed[id].kind == ExprKind::Paren || !is_worth_a_value(parsed, id)) continue;
    const Type& type = parsed.tree().type_of(id);
    const Range range = parsed.range(id);
    // The last read of a variable keeps all that computes it alive.
    const double bonus = parsed[id].kind == ExprKind::Name ? 0.5 : 0;
    if (type.kind == TypeKind::Pointer && may_be_null(parsed, id)) {
      changes.push_back({.edits = {{range, "0"}}, .bonus = bonus});
    }
    if (!is_number(type)) continue;
    const std::string seen = spell_value_at(parsed, id, likely_value(parsed, id));
    const bool is_exact = !parsed.constant_value(id).empty();
    changes.push_back({.edits = {{range, seen}}, .bonus = bonus, .risk = is_exact ? 1.0 : 2.0});
    const std::string zero = spell_value_at(parsed, id, {0});
    if (testcase::tokenize(zero).size() < testcase::tokenize(seen).size()) {
      changes.push_back({.edits = {{range, zero}}, .risk = 3, .variant = "zero"});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
