// Replaces (T){...} by a variable that is declared just before its statement. The variable lives
// at least as long, and working out its value first must be an order that C allows.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

// Whether ?:, &&, || or a comma puts something before it.
bool waits_for_an_operand(const ParsedCase& parsed, ExprId id) {
  for (; parsed.parent(id) != ExprId::None; id = parsed.parent(id)) {
    const Expr& above = parsed[parsed.parent(id)];
    const bool is_ordered = above.kind == ExprKind::Conditional ||
                            (above.kind == ExprKind::Binary && above.op >= Operator::LogicalAnd);
    if (is_ordered && above.operands.front() != id) return true;
  }
  return false;
}

bool can_stand_before(const ParsedCase& parsed, ExprId literal) {
  const StmtId id = parsed.statement_of(literal);
  const Stmt& statement = parsed[id];
  const Stmt& outer = parsed[parsed.parent(id)];
  if (is_loop(statement) || statement.place.inexact || outer.init == id ||
      (outer.kind != StmtKind::Block && outer.kind != StmtKind::If && !is_loop(outer)))
    return false;
  if (is_constant_expression(parsed.tree(), parsed[literal].operands[0])) return true;
  return !waits_for_an_operand(parsed, literal) &&
         (statement.decls.empty() ||
          (statement.decls.size() == 1 &&
           !mentions(parsed, parsed.range(literal), parsed[statement.decls[0]].name)));
}

}  // namespace

Rewrites name_compound_literals(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const ExprId id : parsed.expressions()) {
    const Expr& literal = parsed[id];
    if (literal.kind != ExprKind::CompoundLiteral || literal.place.in_macro ||
        !is_run_time_code(parsed, id) || !can_stand_before(parsed, id))
      continue;
    const Range range = literal.place.range;
    const StmtId statement = parsed.statement_of(id);
    const Range whole = parsed.range(statement);
    const Range list = {
        range_of(parsed.tokens()[parsed.partner(parsed.token_index(range.end - 1))]).begin,
        range.end};
    const std::string name = numbered_name(parsed, "literal", rewrites.size());
    const std::string declaration =
        spell_declaration(parsed.tree(), literal.type, name) + " = " + parsed.text(list) + ';';
    // In `return(int){1}` the name would run into the word before it.
    const bool joins = range_of(parsed.token_before(range.begin)).end == range.begin &&
                       parsed.token_before(range.begin).kind == TokenKind::Identifier;
    Rewrite rewrite{.description = fmt::format("name the compound literal at line {}",
                                               line_of(parsed, literal.place)),
                    .family = "variables for compound literals",
                    .relies_on = macros.behind({range.begin, list.begin}),
                    .anchor = range.begin};
    rewrite.relies_on += macros.shaping(whole);
    if (is_in_block(parsed, statement)) {
      rewrite.edits = {insert_at(whole.begin, declaration + '\n' + indent_at(parsed, whole.begin))};
    } else {
      rewrite.edits = {insert_at(whole.begin, "{ " + declaration + ' '),
                       insert_at(whole.end, " }")};
    }
    rewrite.edits.push_back({range, (joins ? " " : "") + name});
    rewrites.push_back(std::move(rewrite));
  }
  return rewrites;
}

}  // namespace clhunt::reducer
