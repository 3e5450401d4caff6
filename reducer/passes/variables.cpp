// Erases a variable together with what depends on it. Its reads become the values seen, or else
// reads of an earlier variable of its type.

#include <algorithm>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

bool counts_a_loop(const ParsedCase& program, DeclId variable) {
  return std::ranges::any_of(program.uses(variable), [&](ExprId use) {
    const StmtId statement = program.statement_of(use);
    return statement != StmtId::None && is_loop(program[statement]) &&
           store_through(program, use) != ExprId::None;
  });
}

// The kernel's parameters and all local variables, where they are used.
std::vector<DeclId> erasable_variables(const ParsedCase& program) {
  std::vector<DeclId> variables;
  if (program.kernel() != DeclId::None) variables = program[program.kernel()].members;
  for (const DeclId id : program.declarations(DeclKind::Variable)) {
    if (program.statement_of(id) != StmtId::None) variables.push_back(id);
  }
  std::erase_if(variables,
                [&](DeclId id) { return program.uses(id).empty() || counts_a_loop(program, id); });
  return variables;
}

Edit erase_declaration(const ParsedCase& program, DeclId id) {
  if (program[id].kind == DeclKind::Parameter) return {program.range(id), ""};
  return erase_variable(program, id);
}

bool is_visible_at(const ParsedCase& program, DeclId earlier, DeclId later) {
  if (program[earlier].parent != program[later].parent) return false;
  const StmtId statement = program.statement_of(earlier);
  return statement == StmtId::None ||
         program.range(program.parent(statement)).contains(program[later].name_range);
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

Changes drop_variables(const ParsedCase& program) {
  Changes changes;
  for (const DeclId id : erasable_variables(program)) {
    Edits edits = {erase_declaration(program, id)};
    for (const ExprId use : program.uses(id)) {
      if (const auto edit = erase_use(program, use)) edits.push_back(*edit);
    }
    if (edits.size() > program.uses(id).size()) changes.push_back({std::move(edits)});
  }
  return changes;
}

Changes merge_variables(const ParsedCase& program) {
  const Tree& tree = program.tree();
  const std::vector<DeclId> variables = erasable_variables(program);
  Changes changes;
  for (auto later = variables.begin(); later != variables.end(); ++later) {
    const auto earlier = std::find_if(variables.begin(), later, [&](DeclId id) {
      return is_visible_at(program, id, *later) &&
             are_alike(tree, tree.type_of(id), tree.type_of(*later));
    });
    if (earlier == later) continue;
    Edits edits = {erase_declaration(program, *later)};
    for (const ExprId use : program.uses(*later))
      edits.push_back({program.range(use), tree[*earlier].name});
    changes.push_back({.edits = std::move(edits), .moves = true});
  }
  return changes;
}

}  // namespace clhunt::reducer
