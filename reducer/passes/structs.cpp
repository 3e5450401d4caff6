// Erases a field with all that uses it, and splits a struct variable into one for each field.

#include <algorithm>
#include <set>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

size_t position_of(const ParsedCase& parsed, DeclId field) {
  const std::vector<DeclId>& fields = parsed[parsed[field].parent].members;
  return std::ranges::find(fields, field) - fields.begin();
}

// What an initialiser gives a field, or None.
ExprId initial_value(const ParsedCase& parsed, ExprId list, DeclId field) {
  if (list == ExprId::None) return ExprId::None;
  const Expr& expr = parsed[list];
  const bool is_union = expr.decl != DeclId::None;
  const size_t position = is_union ? 0 : position_of(parsed, field);
  if ((is_union && expr.decl != field) || position >= expr.operands.size()) return ExprId::None;
  return parsed.range(expr.operands[position]).empty() ? ExprId::None : expr.operands[position];
}

Edit erase_field(const ParsedCase& parsed, DeclId id) {
  const Range whole = parsed.range(id);
  const Token after = parsed.token_after(whole.end);
  const Token before = parsed.token_before(parsed[id].name_range.begin);
  if (before.text == ",") return {{range_of(before).begin, whole.end}, ""};
  return {{after.text == "," ? parsed[id].name_range.begin : whole.begin, range_of(after).end}, ""};
}

bool is_list_for(const ParsedCase& parsed, ExprId id, DeclId record) {
  return parsed[id].kind == ExprKind::InitList && parsed.tree().type_of(id).record == record;
}

std::optional<Edits> split(const ParsedCase& parsed, DeclId id) {
  const Decl& variable = parsed[id];
  const auto name_for = [&](DeclId field) {
    return unused_name(parsed, variable.name + "_" + parsed[field].name);
  };
  Edits edits = {{parsed.range(parsed.statement_of(id)), ""}};
  std::set<DeclId> fields;
  for (const ExprId use : parsed.uses(id)) {
    const ExprId above = parsed.parent(use);
    if (above == ExprId::None || parsed[above].kind != ExprKind::Member) return {};
    fields.insert(parsed[above].decl);
    edits.push_back({parsed.range(above), name_for(parsed[above].decl)});
  }
  const bool is_local = parsed.tree().type_of(id).space == AddressSpace::Local;
  for (const DeclId field : fields) {
    std::string& text = edits.front().text;
    text += (is_local ? "local " : "") +
            spell_declaration(parsed.tree(), parsed[field].type, name_for(field));
    if (const ExprId value = initial_value(parsed, variable.initializer, field);
        value != ExprId::None) {
      text += " = " + parsed.text(value);
    } else if (variable.initializer != ExprId::None) {
      text += parsed.tree().type_of(field).is_aggregate() ? " = {0}" : " = 0";
    }
    text += ";";
  }
  return edits;
}

}  // namespace

Changes drop_fields(const ParsedCase& parsed) {
  std::vector<ExprId> lists = parsed.expressions();
  std::erase_if(lists, [&](ExprId id) { return parsed[id].kind != ExprKind::InitList; });
  Changes changes;
  for (const DeclId id : parsed.declarations(DeclKind::Field)) {
    if (parsed[parsed[id].parent].members.size() < 2) continue;
    Edits edits = {erase_field(parsed, id)};
    for (const ExprId use : parsed.uses(id)) {
      if (const auto edit = erase_use(parsed, use)) edits.push_back(*edit);
    }
    if (edits.size() <= parsed.uses(id).size()) continue;
    for (const ExprId list : lists) {
      const ExprId value = is_list_for(parsed, list, parsed[id].parent)
                               ? initial_value(parsed, list, id)
                               : ExprId::None;
      if (value != ExprId::None)
        edits.push_back({parsed.range(value), parsed[list].operands.size() == 1 ? "0" : ""});
    }
    changes.push_back({.edits = std::move(edits), .risk = parsed.uses(id).empty() ? 0.1 : 1});
  }
  return changes;
}

Changes split_structs(const ParsedCase& parsed) {
  Changes changes;
  for (const DeclId id : parsed.declarations(DeclKind::Variable)) {
    const ExprId list = parsed[id].initializer;
    if (parsed.tree().type_of(id).kind != TypeKind::Record ||
        parsed.statement_of(id) == StmtId::None ||
        (list != ExprId::None && parsed[list].kind != ExprKind::InitList)) {
      continue;
    }
    // The struct's definition may go next.
    if (auto edits = split(parsed, id))
      changes.push_back({.edits = std::move(*edits), .bonus = 5, .moves = true});
  }
  return changes;
}

}  // namespace clhunt::reducer
