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
std::optional<std::vector<ExprId>> reads_reached(const ParsedCase& program,
                                                 const Definition& definition) {
  const StmtId block = program.parent(definition.statement);
  Range reach = {program.range(definition.value).end, program.range(block).end};
  std::vector<ExprId> reads;
  for (const ExprId use : program.uses(definition.variable)) {
    if (!reach.contains(program.range(use))) continue;
    if (program.reader(whole_access(program, use)) != ExprId::None) {
      reads.push_back(use);
      continue;
    }
    const ExprId store = store_through(program, use);
    const StmtId statement = program.statement_of(use);
    const bool overwrites =
        store != ExprId::None && program[store].kind == ExprKind::Assign &&
        program[store].op == Operator::None && program[store].operands[0] == use &&
        program[statement].kind == StmtKind::Expression && program.parent(statement) == block;
    if (!overwrites) return {};
    reach.end = program.range(statement).end;
  }
  return reads;
}

std::string value_at(const ParsedCase& program, const Definition& definition, ExprId read) {
  const Tree& tree = program.tree();
  const Type& type = tree.type_of(definition.variable);
  const Precedence needed = precedence_needed(program, read);
  const Type& own = tree.type_of(without_implicit(tree, definition.value));
  if (type.kind != TypeKind::Numeric || type.numeric == own.numeric ||
      takes_any_number(program, read)) {
    return text_at(program, definition.value, needed);
  }
  const std::string cast =
      "(" + name_of(type.numeric) + ")" + text_at(program, definition.value, Precedence::Prefix);
  return needed == Precedence::Postfix ? "(" + cast + ")" : cast;
}

Edit erase_definition(const ParsedCase& program, const Definition& definition, size_t reads) {
  if (program[definition.statement].kind == StmtKind::Expression) {
    return erase_statement(program, definition.statement);
  }
  if (reads == program.uses(definition.variable).size())
    return erase_variable(program, definition.variable);
  return {{program[definition.variable].name_range.end, program.range(definition.variable).end},
          ""};
}

std::vector<Definition> definitions_in(const ParsedCase& program, StmtId id) {
  const Stmt& statement = program[id];
  std::vector<Definition> definitions;
  for (const DeclId decl : statement.decls) {
    const ExprId value = program[decl].initializer;
    if (value != ExprId::None && program[value].kind != ExprKind::InitList)
      definitions.push_back({decl, value, id});
  }
  if (statement.kind == StmtKind::Expression) {
    const Expr& expr = program[statement.expr];
    if (expr.kind == ExprKind::Assign && expr.op == Operator::None &&
        program[expr.operands[0]].kind == ExprKind::Name) {
      definitions.push_back({program[expr.operands[0]].decl, expr.operands[1], id});
    }
  }
  return definitions;
}

}  // namespace

Changes forward_values(const ParsedCase& program) {
  Changes changes;
  for (const StmtId id : program.statements()) {
    if (!is_in_block(program, id)) continue;
    for (const Definition& definition : definitions_in(program, id)) {
      const auto reads = reads_reached(program, definition);
      if (!reads || reads->empty()) continue;
      Edits edits = {erase_definition(program, definition, reads->size())};
      for (const ExprId read : *reads)
        edits.push_back({program.range(read), value_at(program, definition, read)});
      changes.push_back({.edits = std::move(edits), .moves = true});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
