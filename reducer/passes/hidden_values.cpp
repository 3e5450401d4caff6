// Replaces an expression or a variable by a new kernel argument with the value that the oracle
// saw. Unlike a constant, it leaves the compiler nothing to fold.

#include <fmt/core.h>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

bool can_be_argument(const Type& type) {
  return type.kind == TypeKind::Numeric && type.numeric.scalar != Scalar::Half;
}

bool depends_on_run(const Tree& tree, ExprId root) {
  bool depends = false;
  walk(tree, root, [&](ExprId id) {
    depends = depends || tree[id].kind == ExprKind::Name || tree[id].kind == ExprKind::Call ||
              tree[id].kind == ExprKind::BuiltinCall;
  });
  return depends;
}

Change pass_as_argument(const ParsedCase& program, Edit edit, const std::string& name,
                        ExprId value) {
  const NumericType type = program.tree().type_of(value).numeric;
  Lanes lanes = likely_value(program, value);
  if (lanes.size() > 1) lanes.resize(type.width);
  const Argument argument{name, ValueArg{{type, 1, std::move(lanes)}}};
  return {.edits = {std::move(edit), add_parameter(program, name_of(type) + " " + name)},
          .risk = program.constant_value(value).empty() ? 2.0 : 1.0,
          .adjust = [argument](KernelRun& test) { test.arguments.push_back(argument); }};
}

}  // namespace

Changes hide_values(const ParsedCase& program) {
  Changes changes;
  if (program.kernel() == DeclId::None) return changes;
  const Tree& tree = program.tree();
  const Range body = program.range(tree[program.kernel()].body);
  for (const ExprId id : program.expressions()) {
    const Range range = program.range(id);
    if (!body.contains(range) || program.parent(id) == ExprId::None ||
        tree[id].kind == ExprKind::Paren || program.reader(id) == ExprId::None ||
        !can_be_argument(tree.type_of(id)) || !depends_on_run(tree, id)) {
      continue;
    }
    const std::string name =
        unused_name(program, fmt::format("value{}_{}", range.begin, range.end));
    changes.push_back(pass_as_argument(program, {range, name}, name, id));
  }
  for (const DeclId id : program.declarations(DeclKind::Variable)) {
    const Decl& variable = tree[id];
    if (!body.contains(variable.name_range) || variable.initializer == ExprId::None ||
        !can_be_argument(tree.type_of(id)) || !is_in_block(program, program.statement_of(id))) {
      continue;
    }
    changes.push_back(pass_as_argument(program, erase_variable(program, id), variable.name,
                                       variable.initializer));
  }
  return changes;
}

}  // namespace clhunt::reducer
