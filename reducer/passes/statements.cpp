// Erases a statement, an `else` branch or an unused variable.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

Changes drop_statements(const ParsedCase& parsed) {
  Changes changes;
  for (const StmtId id : parsed.statements()) {
    const Stmt& statement = parsed[id];
    if (parsed.parent(id) == StmtId::None || is_final_return(parsed, id)) continue;
    for (const DeclId decl : statement.decls) {
      if (parsed[decl].kind == DeclKind::Variable && parsed.uses(decl).empty()) {
        changes.push_back({{erase_variable(parsed, decl)}});
      }
    }
    const bool only_declares_type =
        statement.decls.size() == 1 && parsed[statement.decls[0]].kind != DeclKind::Variable;
    if (statement.decls.empty() || only_declares_type)
      changes.push_back({{erase_statement(parsed, id)}});
    if (statement.otherwise != StmtId::None) {
      changes.push_back({{{{parsed.range(statement.body).end, parsed.range(id).end}, ""}}});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
