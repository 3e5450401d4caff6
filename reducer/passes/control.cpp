// Replaces a branch, loop or switch by what it holds: `if (c) a; else b;` by `a;` or `b;`, and a
// loop by its first trip.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

Edit erase_label(const ParsedCase& program, StmtId id) {
  return {{program.range(id).begin, program.range(program[id].body).begin}, ""};
}

Edits keep_body(const ParsedCase& program, StmtId id) {
  const Stmt& statement = program[id];
  const Range whole = program.range(id);
  const Range body = program.range(statement.body);
  Edits edits = keep_only(whole, body);
  if (statement.init != StmtId::None && program[statement.init].kind != StmtKind::Empty) {
    const Range init = program.range(statement.init);
    const bool has_semicolon = program.text(init).ends_with(';');
    edits = {{{init.end, body.begin}, has_semicolon ? "" : ";"},
             {{whole.begin, init.begin}, "{"},
             insert_at(whole.end, "}")};
  }
  for (const StmtId jump : jumps_out_of(program.tree(), id))
    edits.push_back(erase_statement(program, jump));
  return edits;
}

StmtId enclosing_switch(const ParsedCase& program, StmtId id) {
  while (id != StmtId::None && program[id].kind != StmtKind::Switch) id = program.parent(id);
  return id;
}

Edits run_all_cases(const ParsedCase& program, StmtId id) {
  Edits edits = keep_body(program, id);
  walk(program.tree(), program[id].body, [&](StmtId inner) {
    const bool is_label =
        program[inner].kind == StmtKind::Case || program[inner].kind == StmtKind::Default;
    if (is_label && enclosing_switch(program, inner) == id)
      edits.push_back(erase_label(program, inner));
  });
  return edits;
}

}  // namespace

Changes unwrap_control(const ParsedCase& program) {
  Changes changes;
  for (const StmtId id : program.statements()) {
    const Stmt& statement = program[id];
    if (statement.kind == StmtKind::If) {
      for (const StmtId branch : children_of(statement)) {
        const bool never_ran = program.runs(branch) == 0 && program.runs(id) != 0;
        changes.push_back({.edits = keep_only(program.range(id), program.range(branch)),
                           .risk = never_ran ? 3.0 : 1.0});
      }
    } else if (is_loop(statement)) {
      changes.push_back({keep_body(program, id)});
    } else if (statement.kind == StmtKind::Switch) {
      changes.push_back({run_all_cases(program, id)});
    } else if (statement.body != StmtId::None) {
      changes.push_back({{erase_label(program, id)}});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
