// Makes numbers plainer, and cuts the trip counts of loops.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

bool bounds_a_loop(const ParsedCase& parsed, ExprId id) {
  const StmtId statement = parsed.statement_of(id);
  if (statement == StmtId::None) return false;
  return is_loop(parsed[statement]) || parsed[parsed.parent(statement)].init == statement;
}

void offer_integers(const ParsedCase& parsed, ExprId id, Changes& changes) {
  const uint64_t value = parsed[id].bits;
  const Range range = parsed.range(id);
  const std::string text = parsed.text(id);
  const Scalar scalar = parsed.tree().type_of(id).numeric.scalar;
  const std::string suffix = spell_lane(scalar, 1).substr(1);
  const auto offer = [&](const std::string& smaller, double bonus, double risk) {
    if (smaller != text)
      changes.push_back(
          {.edits = {{range, smaller}}, .bonus = bonus, .risk = risk, .variant = smaller});
  };
  if (value <= INT32_MAX && !suffix.empty()) offer(spell_lane(Scalar::Int, value), 0.25, 0.1);
  if (value > 2 && bounds_a_loop(parsed, id)) {
    offer("2" + suffix, value > 16 ? 3 : 0.5, 1);
    if (value > 16) offer(std::to_string(value / 2) + suffix, 1, 0.7);
  } else if (value > 1) {
    offer("1" + suffix, 0.3, 1);
  }
}

}  // namespace

Changes simplify_literals(const ParsedCase& parsed) {
  Changes changes;
  for (const ExprId id : parsed.expressions()) {
    const Expr& expr = parsed[id];
    if (expr.kind != ExprKind::Literal ||
        parsed.token_after(expr.place.range.begin).kind != TokenKind::Number)
      continue;
    const Scalar scalar = parsed.tree().type_of(id).numeric.scalar;
    if (is_integer(scalar)) {
      offer_integers(parsed, id, changes);
    } else if (expr.bits != 0 && expr.bits != bits_of(scalar, 1)) {
      changes.push_back({.edits = {{expr.place.range, spell_value({scalar}, {bits_of(scalar, 1)})}},
                         .bonus = 0.3});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
