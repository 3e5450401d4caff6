// Replaces an expression by the value that the oracle saw, or by a plain one.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

bool is_constant_text(const ParsedCase& program, ExprId id) {
  const Expr& expr = program[id];
  return expr.kind == ExprKind::Literal && program.tokens_in(expr.place.range).size() == 1;
}

// A statement that is only a value does nothing, and a loop with a fixed condition never ends.
bool is_worth_a_value(const ParsedCase& program, ExprId id) {
  if (program.reader(id) == ExprId::None || is_constant_text(program, id)) return false;
  const StmtId statement = program.statement_of(id);
  if (program.written_parent(id) != ExprId::None || statement == StmtId::None) return true;
  return program[statement].kind != StmtKind::Expression && !is_loop(program[statement]);
}

bool may_be_null(const ParsedCase& program, ExprId id) {
  const ExprId above = program.written_parent(id);
  if (above == ExprId::None) return true;
  const ExprKind kind = program[above].kind;
  return kind == ExprKind::Call || kind == ExprKind::InitList || kind == ExprKind::Assign;
}

}  // namespace

Changes use_values(const ParsedCase& program) {
  Changes changes;
  for (const ExprId id : program.expressions()) {
    if (program[id].kind == ExprKind::Paren || !is_worth_a_value(program, id)) continue;
    const Type& type = program.tree().type_of(id);
    const Range range = program.range(id);
    // The last read of a variable keeps all that computes it alive.
    const double bonus = program[id].kind == ExprKind::Name ? 0.5 : 0;
    if (type.kind == TypeKind::Pointer && may_be_null(program, id)) {
      changes.push_back({.edits = {{range, "0"}}, .bonus = bonus});
    }
    if (!is_number(type)) continue;
    const std::string seen = spell_value_at(program, id, likely_value(program, id));
    const bool is_exact = !program.constant_value(id).empty();
    changes.push_back({.edits = {{range, seen}}, .bonus = bonus, .risk = is_exact ? 1.0 : 2.0});
    const std::string zero = spell_value_at(program, id, {0});
    if (testcase::tokenize(zero).size() < testcase::tokenize(seen).size()) {
      changes.push_back({.edits = {{range, zero}}, .risk = 3, .variant = "zero"});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
