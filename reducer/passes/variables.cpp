// Erases a variable together with what depends on it. Its reads become the values seen, or else
// reads of an earlier variable of its type.

#include <algorithm>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

bool counts_a_loop(const ParsedCase& parsed, DeclId variable) {
  return std::ranges::any_of(parsed.uses(variable), [&](ExprId use) {
    const StmtId statement = parsed.statement_of(use);
    return statement != StmtId::None && is_loop(parsed[statement]) &&
           store_through(parsed, use) != ExprId::None;
  });
}

// The kernel's parameters and all local variables, where they are used.
std::vector<DeclId> erasable_variables(const ParsedCase& parsed) {
  std::vector<DeclId> variables;
  if (parsed.kernel() != DeclId::None) variables = parsed[parsed.kernel()].members;
  for (const DeclId id : parsed.declarations(DeclKind::Variable)) {
    if (parsed.statement_of(id) != StmtId::None) variables.push_back(id);
  }
  std::erase_if(variables,
                [&](DeclId id) { return parsed.uses(id).empty() || counts_a_loop(parsed, id); });
  return variables;
}

Edit erase_declaration(const ParsedCase& parsed, DeclId id) {
  if (parsed[id].kind == DeclKind::Parameter) return {parsed.range(id), ""};
  return erase_variable(parsed, id);
}

bool is_visible_at(const ParsedCase& parsed, DeclId earlier, DeclId later) {
  if (parsed[earlier].parent != parsed[later].parent) return false;
  const StmtId statement = parsed.statement_of(earlier);
  return statement == StmtId::None ||
         parsed.range(parsed.parent(statement)).contains(parsed[later].name_range);
}

bool are_alike(const Tree& tree, const Type& a, const Type& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == TypeKind::Pointer) {
    return tree[a.element].space == tree[b.element].space &&
           are_alike(tree, tree[a.element], tree[b.element]);
  }
  return a.kind == TypeKind::Numeric ? a.numeric == b.numeric : a.spelling == b.spelling;
}

}  // namespace

Changes drop_variables(const ParsedCase& parsed) {
  Changes changes;
  for (const DeclId id : erasable_variables(parsed)) {
    Edits edits = {erase_declaration(parsed, id)};
    for (const ExprId use : parsed.uses(id)) {
      if (const auto edit = erase_use(parsed, use)) edits.push_back(*edit);
    }
    if (edits.size() > parsed.uses(id).size()) changes.push_back({std::move(edits)});
  }
  return changes;
}

Changes merge_variables(const ParsedCase& parsed) {
  const Tree& tree = parsed.tree();
  const std::vector<DeclId> variables = erasable_variables(parsed);
  Changes changes;
  for (auto later = variables.begin(); later != variables.end(); ++later) {
    const auto earlier = std::find_if(variables.begin(), later, [&](DeclId id) {
      return is_visible_at(parsed, id, *later) &&
             are_alike(tree, tree.type_of(id), tree.type_of(*later));
    });
    if (earlier == later) continue;
    Edits edits = {erase_declaration(parsed, *later)};
    for (const ExprId use : parsed.uses(*later))
      edits.push_back({parsed.range(use), tree[*earlier].name});
    changes.push_back({.edits = std::move(edits), .moves = true});
  }
  return changes;
}

}  // namespace clhunt::reducer
