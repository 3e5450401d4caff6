// Replaces a branch, loop or switch by what it holds: `if (c) a; else b;` by `a;` or `b;`, and a
// loop by its first trip.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

Edit erase_label(const ParsedCase& parsed, StmtId id) {
  return {{parsed.range(id).begin, parsed.range(parsed[id].body).begin}, ""};
}

Edits keep_body(const ParsedCase& parsed, StmtId id) {
  const Stmt& statement = parsed[id];
  const Range whole = parsed.range(id);
  const Range body = parsed.range(statement.body);
  Edits edits = keep_only(whole, body);
  if (statement.init != StmtId::None && parsed[statement.init].kind != StmtKind::Empty) {
    const Range init = parsed.range(statement.init);
    const bool has_semicolon = parsed.text(init).ends_with(';');
    edits = {{{init.end, body.begin}, has_semicolon ? "" : ";"},
             {{whole.begin, init.begin}, "{"},
             insert_at(whole.end, "}")};
  }
  for (const StmtId jump : jumps_out_of(parsed.tree(), id))
    edits.push_back(erase_statement(parsed, jump));
  return edits;
}

StmtId enclosing_switch(const ParsedCase& parsed, StmtId id) {
  while (id != StmtId::None && parsed[id].kind != StmtKind::Switch) id = parsed.parent(id);
  return id;
}

Edits run_all_cases(const ParsedCase& parsed, StmtId id) {
  Edits edits = keep_body(parsed, id);
  walk(parsed.tree(), parsed[id].body, [&](StmtId inner) {
    const bool is_label =
        parsed[inner].kind == StmtKind::Case || parsed[inner].kind == StmtKind::Default;
    if (is_label && enclosing_switch(parsed, inner) == id)
      edits.push_back(erase_label(parsed, inner));
  });
  return edits;
}

}  // namespace

Changes unwrap_control(const ParsedCase& parsed) {
  Changes changes;
  for (const StmtId id : parsed.statements()) {
    const Stmt& statement = parsed[id];
    if (statement.kind == StmtKind::If) {
      for (const StmtId branch : children_of(statement)) {
        const bool never_ran = parsed.runs(branch) == 0 && parsed.runs(id) != 0;
        changes.push_back({.edits = keep_only(parsed.range(id), parsed.range(branch)),
                           .risk = never_ran ? 3.0 : 1.0});
      }
    } else if (is_loop(statement)) {
      changes.push_back({keep_body(parsed, id)});
    } else if (statement.kind == StmtKind::Switch) {
      changes.push_back({run_all_cases(parsed, id)});
    } else if (statement.body != StmtId::None) {
      changes.push_back({{erase_label(parsed, id)}});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
