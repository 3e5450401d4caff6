// Moves the value given to a variable into the reads that follow: `v = a + b; f(v);` becomes
// `f(a + b);`.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

struct Definition {
  DeclId variable;
  ExprId value;
  StmtId statement;
};

// The reads that see the definition, up to the next assignment in the same block. Nothing if the
// variable is changed in any other way.
std::optional<std::vector<ExprId>> reads_reached(const ParsedCase& parsed,
                                                 const Definition& definition) {
  const StmtId block = parsed.parent(definition.statement);
  Range reach = {parsed.range(definition.value).end, parsed.range(block).end};
  std::vector<ExprId> reads;
  for (const ExprId use : parsed.uses(definition.variable)) {
    if (!reach.contains(parsed.range(use))) continue;
    if (parsed.reader(whole_access(parsed, use)) != ExprId::None) {
      reads.push_back(use);
      continue;
    }
    const ExprId store = store_through(parsed, use);
    const StmtId statement = parsed.statement_of(use);
    const bool overwrites =
        store != ExprId::None && parsed[store].kind == ExprKind::Assign &&
        parsed[store].op == Operator::None && parsed[store].operands[0] == use &&
        parsed[statement].kind == StmtKind::Expression && parsed.parent(statement) == block;
    if (!overwrites) return {};
    reach.end = parsed.range(statement).end;
  }
  return reads;
}

std::string value_at(const ParsedCase& parsed, const Definition& definition, ExprId read) {
  const Tree& tree = parsed.tree();
  const Type& type = tree.type_of(definition.variable);
  const Precedence needed = precedence_needed(parsed, read);
  const Type& own = tree.type_of(without_implicit(tree, definition.value));
  if (type.kind != TypeKind::Numeric || type.numeric == own.numeric ||
      takes_any_number(parsed, read)) {
    return text_at(parsed, definition.value, needed);
  }
  const std::string cast =
      "(" + name_of(type.numeric) + ")" + text_at(parsed, definition.value, Precedence::Prefix);
  return needed == Precedence::Postfix ? "(" + cast + ")" : cast;
}

Edit erase_definition(const ParsedCase& parsed, const Definition& definition, size_t reads) {
  if (parsed[definition.statement].kind == StmtKind::Expression) {
    return erase_statement(parsed, definition.statement);
  }
  if (reads == parsed.uses(definition.variable).size())
    return erase_variable(parsed, definition.variable);
  return {{parsed[definition.variable].name_range.end, parsed.range(definition.variable).end}, ""};
}

std::vector<Definition> definitions_in(const ParsedCase& parsed, StmtId id) {
  const Stmt& statement = parsed[id];
  std::vector<Definition> definitions;
  for (const DeclId decl : statement.decls) {
    const ExprId value = parsed[decl].initializer;
    if (value != ExprId::None && parsed[value].kind != ExprKind::InitList)
      definitions.push_back({decl, value, id});
  }
  if (statement.kind == StmtKind::Expression) {
    const Expr& expr = parsed[statement.expr];
    if (expr.kind == ExprKind::Assign && expr.op == Operator::None &&
        parsed[expr.operands[0]].kind == ExprKind::Name) {
      definitions.push_back({parsed[expr.operands[0]].decl, expr.operands[1], id});
    }
  }
  return definitions;
}

}  // namespace

Changes forward_values(const ParsedCase& parsed) {
  Changes changes;
  for (const StmtId id : parsed.statements()) {
    if (!is_in_block(parsed, id)) continue;
    for (const Definition& definition : definitions_in(parsed, id)) {
      const auto reads = reads_reached(parsed, definition);
      if (!reads || reads->empty()) continue;
      Edits edits = {erase_definition(parsed, definition, reads->size())};
      for (const ExprId read : *reads)
        edits.push_back({parsed.range(read), value_at(parsed, definition, read)});
      changes.push_back({.edits = std::move(edits), .moves = true});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
