// Ends the kernel early and stores one variable instead, which finds the first value that goes
// wrong without keeping the code that carried it to the output.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

std::set<DeclId> numbers_written(const ParsedCase& parsed, StmtId id) {
  const Tree& tree = parsed.tree();
  std::set<DeclId> written;
  for (const DeclId decl : tree[id].decls) {
    if (tree[decl].initializer != ExprId::None) written.insert(decl);
  }
  walk_expressions(tree, id, [&](ExprId expr) {
    if (is_store(tree[expr])) written.insert(root_variable(tree, tree[expr].operands[0]));
  });
  std::erase_if(written, [&](DeclId decl) {
    if (decl == DeclId::None) return true;
    const Type& type = tree.type_of(decl);
    const StmtId declaration = parsed.statement_of(decl);
    return type.kind != TypeKind::Numeric || type.numeric.scalar == Scalar::Half ||
           (declaration != StmtId::None && parsed.parent(declaration) != parsed.parent(id));
  });
  return written;
}

}  // namespace

Changes store_early(const ParsedCase& parsed) {
  Changes changes;
  const std::vector<size_t>& global = parsed.test().launch.global;
  if (parsed.kernel() == DeclId::None || global.empty() || !parsed.is_defined() ||
      std::any_of(global.begin() + 1, global.end(), [](size_t size) { return size > 1; })) {
    return changes;
  }
  const StmtId body = parsed[parsed.kernel()].body;
  const std::string name = unused_name(parsed, "seen");
  const std::string place = global[0] == 1 ? "*" + name : name + "[get_global_id(0)]";
  for (const StmtId id : parsed[body].children) {
    for (const DeclId variable : numbers_written(parsed, id)) {
      const NumericType type = parsed.tree().type_of(variable).numeric;
      const Argument buffer{name, BufferArg{{type, global[0], {0}}}};
      const Range rest = {parsed.range(id).end, parsed.range(body).end - 1};
      changes.push_back(
          {.edits = {{rest, fmt::format("{} = {};", place, parsed[variable].name)},
                     add_parameter(parsed, fmt::format("global {}* {}", name_of(type), name))},
           .adjust = [buffer](KernelRun& test) { test.arguments.push_back(buffer); },
           .variant = parsed[variable].name});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
