#include "reducer/source/edit.hpp"

#include <algorithm>

#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {

Edit erase_statement(const ParsedCase& program, StmtId id) {
  return {program.range(id), is_in_block(program, id) ? "" : ";"};
}

Edit erase_variable(const ParsedCase& program, DeclId id) {
  const StmtId statement = program.statement_of(id);
  std::vector<DeclId> variables = program[statement].decls;
  std::erase_if(variables, [&](DeclId other) { return program[other].kind != DeclKind::Variable; });
  if (variables.size() == 1) return erase_statement(program, statement);
  const Range whole = program.range(id);
  if (id != variables.front()) {
    const DeclId before = *(std::ranges::find(variables, id) - 1);
    return {{program.range(before).end, whole.end}, ""};
  }
  uint32_t begin = program[id].name_range.begin;
  while (program.token_before(begin).text == "*")
    begin = range_of(program.token_before(begin)).begin;
  return {{begin, range_of(program.token_after(whole.end)).end}, ""};
}

std::optional<Edit> erase_use(const ParsedCase& program, ExprId use) {
  const ExprId access = whole_access(program, use);
  const ExprId store = store_through(program, use);
  const StmtId statement = program.statement_of(use);
  const bool stands_alone =
      statement != StmtId::None && program[statement].kind == StmtKind::Expression;
  const ExprId value = store != ExprId::None ? store : access;
  const bool is_operand = !stands_alone || program.parent(value) != ExprId::None;
  if (is_operand && is_number(program.tree().type_of(value)) && program.is_editable(value) &&
      program.reader(value) != ExprId::None) {
    return Edit{program.range(value), spell_value_at(program, value, likely_value(program, value))};
  }
  if (stands_alone) return erase_statement(program, statement);
  return {};
}

Edit add_parameter(const ParsedCase& program, const std::string& declaration) {
  const Range closing = parameters_end(program, program.kernel());
  const Token last = program.token_before(closing.begin);
  if (last.text == "void") return {range_of(last), declaration};
  return insert_at(closing.begin, ", " + declaration);
}

std::vector<bool> edited_tokens(const ParsedCase& program, const Edits& edits) {
  std::vector<bool> edited(program.tokens().size());
  for (const Edit& edit : edits) {
    std::fill_n(edited.begin() + program.token_index(edit.range.begin),
                program.tokens_in(edit.range).size(), true);
  }
  return edited;
}

}  // namespace clhunt::reducer
