// Erases an unused parameter, with its arguments.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

Changes drop_parameters(const ParsedCase& parsed) {
  Changes changes;
  for (const DeclId function : parsed.declarations(DeclKind::Function)) {
    if (parsed[function].body == StmtId::None) continue;
    const std::vector<DeclId>& parameters = parsed[function].members;
    for (size_t index = 0; index < parameters.size(); ++index) {
      if (!parsed.uses(parameters[index]).empty()) continue;
      Edits edits;
      bool drops_effect = false;
      for (const DeclId declaration : declarations_of(parsed, function)) {
        const std::vector<DeclId>& own = parsed[declaration].members;
        if (index < own.size()) edits.push_back({parsed.range(own[index]), ""});
      }
      for (const ExprId call : parsed.uses(function)) {
        const std::vector<ExprId>& arguments = parsed[call].operands;
        if (index >= arguments.size()) continue;
        edits.push_back({parsed.range(arguments[index]), ""});
        drops_effect = drops_effect || has_effects(parsed.tree(), arguments[index]);
      }
      if (!drops_effect) changes.push_back({std::move(edits)});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
