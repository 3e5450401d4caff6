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

std::set<DeclId> numbers_written(const ParsedCase& program, StmtId id) {
  const Tree& tree = program.tree();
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
    const StmtId declaration = program.statement_of(decl);
    return type.kind != TypeKind::Numeric || type.numeric.scalar == Scalar::Half ||
           (declaration != StmtId::None && program.parent(declaration) != program.parent(id));
  });
  return written;
}

}  // namespace

Changes store_early(const ParsedCase& program) {
  Changes changes;
  const std::vector<size_t>& global = program.test().launch.global;
  if (program.kernel() == DeclId::None || global.empty() || !program.is_defined() ||
      std::any_of(global.begin() + 1, global.end(), [](size_t size) { return size > 1; })) {
    return changes;
  }
  const StmtId body = program[program.kernel()].body;
  const std::string name = unused_name(program, "seen");
  const std::string place = global[0] == 1 ? "*" + name : name + "[get_global_id(0)]";
  for (const StmtId id : program[body].children) {
    for (const DeclId variable : numbers_written(program, id)) {
      const NumericType type = program.tree().type_of(variable).numeric;
      const Argument buffer{name, BufferArg{{type, global[0], {0}}}};
      const Range rest = {program.range(id).end, program.range(body).end - 1};
      changes.push_back(
          {.edits = {{rest, fmt::format("{} = {};", place, program[variable].name)},
                     add_parameter(program, fmt::format("global {}* {}", name_of(type), name))},
           .adjust = [buffer](KernelRun& test) { test.arguments.push_back(buffer); },
           .variant = program[variable].name});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
