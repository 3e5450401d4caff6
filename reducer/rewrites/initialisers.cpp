// Replaces a list of initial values by assignments, the implied zeros included. The values have no
// effects, and every byte that the list gave a value gets one.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

constexpr size_t kMostAssignments = 64;

// False if the object cannot be assigned piece by piece.
bool assign_pieces(const ParsedCase& parsed, const std::string& place, TypeId type_id, ExprId value,
                   std::vector<std::string>& assignments) {
  const Type& type = parsed[type_id];
  const bool is_zero = value == ExprId::None || parsed[value].kind == ExprKind::Zero;
  if (type.is_const || assignments.size() > kMostAssignments) return false;
  if (!is_zero && parsed[value].kind != ExprKind::InitList) {
    assignments.push_back(fmt::format("{} = {};", place, parsed.text(value)));
    return type.kind != TypeKind::Array &&
           parsed.is_editable(without_implicit(parsed.tree(), value));
  }
  const auto element = [&](size_t index) {
    return !is_zero && index < parsed[value].operands.size() ? parsed[value].operands[index]
                                                             : ExprId::None;
  };
  if (type.kind == TypeKind::Array) {
    for (size_t index = 0; index < type.count; ++index) {
      if (!assign_pieces(parsed, fmt::format("{}[{}]", place, index), type.element, element(index),
                         assignments))
        return false;
    }
    return true;
  }
  if (type.kind != TypeKind::Record) {
    assignments.push_back(place + " = 0;");
    return is_zero;
  }
  const Decl& record = parsed[type.record];
  for (size_t index = 0; index < record.members.size(); ++index) {
    const bool is_union = record.kind == DeclKind::Union;
    const Decl& field =
        parsed[is_union && !is_zero && parsed[value].decl != DeclId::None ? parsed[value].decl
                                                                          : record.members[index]];
    if (is_union && parsed[field.type].size < type.size) return false;
    if (!assign_pieces(parsed, place + "." + field.name, field.type, element(index), assignments))
      return false;
    if (is_union) break;
  }
  return true;
}

// For an array of numbers whose length -D can change: a loop, and then the values that were listed.
bool assign_any_length(const ParsedCase& parsed, const Decl& array,
                       std::vector<std::string>& assignments) {
  const std::string length = fmt::format("sizeof({0}) / sizeof({0}[0])", array.name);
  assignments.push_back(fmt::format("for (size_t {0} = 0; {0} < {1}; {0}++) {2}[{0}] = 0;",
                                    unused_name(parsed, "element"), length, array.name));
  const std::vector<ExprId>& values = parsed[array.initializer].operands;
  for (size_t index = 0; index < values.size(); ++index) {
    if (parsed[values[index]].kind == ExprKind::Zero) continue;
    // Compilers drop values for which a shorter array has no room.
    const std::string test = index == 0 ? "" : fmt::format("if ({} < {}) ", index, length);
    if (!assign_pieces(parsed, fmt::format("{}{}[{}]", test, array.name, index),
                       parsed[array.type].element, values[index], assignments))
      return false;
  }
  return !parsed[array.type].is_const;
}

bool has_designated_index(const ParsedCase& parsed, Range list) {
  const std::span<const Token> tokens = parsed.tokens_in(list);
  return std::ranges::adjacent_find(tokens, [](const Token& a, const Token& b) {
           return a.text == "]" && (b.text == "=" || b.text == "." || b.text == "[");
         }) != tokens.end();
}

}  // namespace

Rewrites assign_initial_values(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const DeclId id : parsed.declarations(DeclKind::Variable)) {
    const Decl& variable = parsed[id];
    const StmtId statement = parsed.statement_of(id);
    if (variable.initializer == ExprId::None ||
        parsed[variable.initializer].kind != ExprKind::InitList || variable.has_program_lifetime ||
        statement == StmtId::None || !is_in_block(parsed, statement) ||
        parsed[statement].decls.back() != id) {
      continue;
    }
    const Range whole = parsed.range(statement);
    const Range list = parsed.range(variable.initializer);
    if (has_effects(parsed.tree(), variable.initializer) ||
        parsed[variable.initializer].place.in_macro || !macros.directives_in(whole).empty())
      continue;
    Settings settings = macros.behind(specifiers_of(parsed, id));
    settings += has_designated_index(parsed, list) ? macros.behind(list) : macros.shaping(list);
    const Settings lengths = macros.behind(extents_of(parsed, id));
    const Type& type = parsed[variable.type];
    const bool is_any_length =
        !lengths.empty() && type.kind == TypeKind::Array && is_number(parsed[type.element]);
    if (!is_any_length) settings += lengths;
    if (!is_any_length) settings += macros.fixed_numbers_in(extents_of(parsed, id));
    std::vector<std::string> assignments;
    if (is_any_length ? !assign_any_length(parsed, variable, assignments)
                      : !assign_pieces(parsed, variable.name, variable.type, variable.initializer,
                                       assignments))
      continue;
    std::string text = ";";
    for (const std::string& assignment : assignments)
      text += "\n" + indent_at(parsed, whole.begin) + assignment;
    const Token equals = parsed.token_before(parsed.range(variable.initializer).begin);
    Edits edits = {{{range_of(parsed.token_before(equals.offset)).end, whole.end}, text}};
    const Range bracket = range_of(parsed.token_after(variable.name_range.end));
    if (parsed.text(bracket) == "[" && parsed.token_after(bracket.end).text == "]") {
      edits.push_back(insert_at(bracket.end, std::to_string(parsed[variable.type].count)));
    }
    rewrites.push_back({fmt::format("replace the initialiser of {} at line {} by assignments",
                                    variable.name, line_of(parsed, variable.place)),
                        std::move(edits), "assignments for initialiser lists"});
    rewrites.back().relies_on = std::move(settings);
  }
  return rewrites;
}

}  // namespace clhunt::reducer
