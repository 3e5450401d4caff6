// Erases a statement, an `else` branch or an unused variable.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

Changes drop_statements(const ParsedCase& program) {
  Changes changes;
  for (const StmtId id : program.statements()) {
    const Stmt& statement = program[id];
    if (program.parent(id) == StmtId::None || is_final_return(program, id)) continue;
    for (const DeclId decl : statement.decls) {
      if (program[decl].kind == DeclKind::Variable && program.uses(decl).empty()) {
        changes.push_back({{erase_variable(program, decl)}});
      }
    }
    const bool only_declares_type =
        statement.decls.size() == 1 && program[statement.decls[0]].kind != DeclKind::Variable;
    if (statement.decls.empty() || only_declares_type)
      changes.push_back({{erase_statement(program, id)}});
    if (statement.otherwise != StmtId::None) {
      changes.push_back({{{{program.range(statement.body).end, program.range(id).end}, ""}}});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
