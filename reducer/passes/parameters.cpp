// Erases an unused parameter, with its arguments.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

Changes drop_parameters(const ParsedCase& program) {
  Changes changes;
  for (const DeclId function : program.declarations(DeclKind::Function)) {
    if (program[function].body == StmtId::None) continue;
    const std::vector<DeclId>& parameters = program[function].members;
    for (size_t index = 0; index < parameters.size(); ++index) {
      if (!program.uses(parameters[index]).empty()) continue;
      Edits edits;
      bool drops_effect = false;
      for (const DeclId declaration : declarations_of(program, function)) {
        const std::vector<DeclId>& own = program[declaration].members;
        if (index < own.size()) edits.push_back({program.range(own[index]), ""});
      }
      for (const ExprId call : program.uses(function)) {
        const std::vector<ExprId>& arguments = program[call].operands;
        if (index >= arguments.size()) continue;
        edits.push_back({program.range(arguments[index]), ""});
        drops_effect = drops_effect || has_effects(program.tree(), arguments[index]);
      }
      if (!drops_effect) changes.push_back({std::move(edits)});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
