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

Change pass_as_argument(const ParsedCase& parsed, Edit edit, const std::string& name,
                        ExprId value) {
  const NumericType type = parsed.tree().type_of(value).numeric;
  Lanes lanes = likely_value(parsed, value);
  if (lanes.size() > 1) lanes.resize(type.width);
  const Argument argument{name, ValueArg{{type, 1, lanes}}};
  return {.edits = {std::move(edit), add_parameter(parsed, name_of(type) + " " + name)},
          .risk = parsed.constant_value(value).empty() ? 2.0 : 1.0,
          .adjust = [argument](KernelRun& test) { test.arguments.push_back(argument); }};
}

}  // namespace

Changes hide_values(const ParsedCase& parsed) {
  Changes changes;
  if (parsed.kernel() == DeclId::None) return changes;
  const Tree& tree = parsed.tree();
  const Range body = parsed.range(tree[parsed.kernel()].body);
  for (const ExprId id : parsed.expressions()) {
    const Range range = parsed.range(id);
    if (!body.contains(range) || parsed.parent(id) == ExprId::None ||
        tree[id].kind == ExprKind::Paren || parsed.reader(id) == ExprId::None ||
        !can_be_argument(tree.type_of(id)) || !depends_on_run(tree, id)) {
      continue;
    }
    const std::string name = unused_name(parsed, fmt::format("value{}_{}", range.begin, range.end));
    changes.push_back(pass_as_argument(parsed, {range, name}, name, id));
  }
  for (const DeclId id : parsed.declarations(DeclKind::Variable)) {
    const Decl& variable = tree[id];
    if (!body.contains(variable.name_range) || variable.initializer == ExprId::None ||
        !can_be_argument(tree.type_of(id)) || !is_in_block(parsed, parsed.statement_of(id))) {
      continue;
    }
    changes.push_back(
        pass_as_argument(parsed, erase_variable(parsed, id), variable.name, variable.initializer));
  }
  return changes;
}

}  // namespace clhunt::reducer
