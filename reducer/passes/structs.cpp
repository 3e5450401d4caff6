// Erases a field with all that uses it, and splits a struct variable into one for each field.

#include <algorithm>
#include <set>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

size_t position_of(const ParsedCase& program, DeclId field) {
  const std::vector<DeclId>& fields = program[program[field].parent].members;
  return std::ranges::find(fields, field) - fields.begin();
}

// What an initialiser gives a field, or None.
ExprId initial_value(const ParsedCase& program, ExprId list, DeclId field) {
  if (list == ExprId::None) return ExprId::None;
  const Expr& expr = program[list];
  const bool is_union = expr.decl != DeclId::None;
  const size_t position = is_union ? 0 : position_of(program, field);
  if ((is_union && expr.decl != field) || position >= expr.operands.size()) return ExprId::None;
  return program.range(expr.operands[position]).empty() ? ExprId::None : expr.operands[position];
}

Edit erase_field(const ParsedCase& program, DeclId id) {
  const Range whole = program.range(id);
  const Token after = program.token_after(whole.end);
  const Token before = program.token_before(program[id].name_range.begin);
  if (before.text == ",") return {{range_of(before).begin, whole.end}, ""};
  return {{after.text == "," ? program[id].name_range.begin : whole.begin, range_of(after).end},
          ""};
}

bool is_list_for(const ParsedCase& program, ExprId id, DeclId record) {
  return program[id].kind == ExprKind::InitList && program.tree().type_of(id).record == record;
}

std::optional<Edits> split(const ParsedCase& program, DeclId id) {
  const Decl& variable = program[id];
  const auto name_for = [&](DeclId field) {
    return unused_name(program, variable.name + "_" + program[field].name);
  };
  Edits edits = {{program.range(program.statement_of(id)), ""}};
  std::set<DeclId> fields;
  for (const ExprId use : program.uses(id)) {
    const ExprId above = program.parent(use);
    if (above == ExprId::None || program[above].kind != ExprKind::Member) return {};
    fields.insert(program[above].decl);
    edits.push_back({program.range(above), name_for(program[above].decl)});
  }
  const bool is_local = program.tree().type_of(id).space == AddressSpace::Local;
  for (const DeclId field : fields) {
    std::string& text = edits.front().text;
    text += (is_local ? "local " : "") +
            spell_declaration(program.tree(), program[field].type, name_for(field));
    if (const ExprId value = initial_value(program, variable.initializer, field);
        value != ExprId::None) {
      text += " = " + program.text(value);
    } else if (variable.initializer != ExprId::None) {
      text += program.tree().type_of(field).is_aggregate() ? " = {0}" : " = 0";
    }
    text += ";";
  }
  return edits;
}

}  // namespace

Changes drop_fields(const ParsedCase& program) {
  std::vector<ExprId> lists = program.expressions();
  std::erase_if(lists, [&](ExprId id) { return program[id].kind != ExprKind::InitList; });
  Changes changes;
  for (const DeclId id : program.declarations(DeclKind::Field)) {
    if (program[program[id].parent].members.size() < 2) continue;
    Edits edits = {erase_field(program, id)};
    for (const ExprId use : program.uses(id)) {
      if (const auto edit = erase_use(program, use)) edits.push_back(*edit);
    }
    if (edits.size() <= program.uses(id).size()) continue;
    for (const ExprId list : lists) {
      const ExprId value = is_list_for(program, list, program[id].parent)
                               ? initial_value(program, list, id)
                               : ExprId::None;
      if (value != ExprId::None)
        edits.push_back({program.range(value), program[list].operands.size() == 1 ? "0" : ""});
    }
    changes.push_back({.edits = std::move(edits), .risk = program.uses(id).empty() ? 0.1 : 1});
  }
  return changes;
}

Changes split_structs(const ParsedCase& program) {
  Changes changes;
  for (const DeclId id : program.declarations(DeclKind::Variable)) {
    const ExprId list = program[id].initializer;
    if (program.tree().type_of(id).kind != TypeKind::Record ||
        program.statement_of(id) == StmtId::None ||
        (list != ExprId::None && program[list].kind != ExprKind::InitList)) {
      continue;
    }
    // The struct's definition may go next.
    if (auto edits = split(program, id))
      changes.push_back({.edits = std::move(*edits), .bonus = 5, .moves = true});
  }
  return changes;
}

}  // namespace clhunt::reducer
