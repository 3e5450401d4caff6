// Replaces a list of initial values by assignments, the implied zeros included.

#include <fmt/core.h>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

constexpr size_t kMostAssignments = 64;

// False if the object cannot be assigned piece by piece.
bool assign_pieces(const Program& program, const std::string& place, TypeId type_id, ExprId value,
                   std::vector<std::string>& assignments) {
  const Type& type = program[type_id];
  const bool is_zero = value == ExprId::None || program[value].kind == ExprKind::Zero;
  if (type.is_const || assignments.size() > kMostAssignments) return false;
  if (!is_zero && program[value].kind != ExprKind::InitList) {
    assignments.push_back(fmt::format("{} = {};", place, program.text(value)));
    return type.kind != TypeKind::Array &&
           program.is_editable(without_implicit(program.tree(), value));
  }
  const auto element = [&](size_t index) {
    return !is_zero && index < program[value].operands.size() ? program[value].operands[index]
                                                              : ExprId::None;
  };
  if (type.kind == TypeKind::Array) {
    for (size_t index = 0; index < type.count; ++index) {
      if (!assign_pieces(program, fmt::format("{}[{}]", place, index), type.element, element(index),
                         assignments))
        return false;
    }
    return true;
  }
  if (type.kind != TypeKind::Record) {
    assignments.push_back(place + " = 0;");
    return is_zero;
  }
  const Decl& record = program[type.record];
  for (size_t index = 0; index < record.members.size(); ++index) {
    const bool is_union = record.kind == DeclKind::Union;
    const Decl& field = program[is_union && !is_zero && program[value].decl != DeclId::None
                                    ? program[value].decl
                                    : record.members[index]];
    if (!assign_pieces(program, place + "." + field.name, field.type, element(index), assignments))
      return false;
    if (is_union) break;
  }
  return true;
}

}  // namespace

Rewrites assign_initial_values(const Program& program) {
  Rewrites rewrites;
  for (const DeclId id : program.declarations(DeclKind::Variable)) {
    const Decl& variable = program[id];
    const StmtId statement = program.statement_of(id);
    if (variable.initializer == ExprId::None ||
        program[variable.initializer].kind != ExprKind::InitList || variable.has_program_lifetime ||
        statement == StmtId::None || !is_in_block(program, statement) ||
        program[statement].decls.back() != id) {
      continue;
    }
    std::vector<std::string> assignments;
    if (!assign_pieces(program, variable.name, variable.type, variable.initializer, assignments))
      continue;
    const Range whole = program.range(statement);
    std::string text = ";";
    for (const std::string& assignment : assignments)
      text += "\n" + indent_at(program, whole.begin) + assignment;
    const Token equals = program.token_before(program.range(variable.initializer).begin);
    Edits edits = {{{range_of(program.token_before(equals.offset)).end, whole.end}, text}};
    const Range bracket = range_of(program.token_after(variable.name_range.end));
    if (program.token_after(bracket.end).text == "]") {
      edits.push_back(insert_at(bracket.end, std::to_string(program[variable.type].count)));
    }
    rewrites.push_back({fmt::format("replace the initialiser of {} at line {} by assignments",
                                    variable.name, line_of(program, variable.place)),
                        std::move(edits), "replace all initialiser lists by assignments"});
  }
  return rewrites;
}

}  // namespace clhunt::reducer
