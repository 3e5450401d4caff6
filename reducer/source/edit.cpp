#include "reducer/source/edit.hpp"

#include <algorithm>

#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {

Edit erase_statement(const ParsedCase& parsed, StmtId id) {
  return {parsed.range(id), is_in_block(parsed, id) ? "" : ";"};
}

Edit erase_variable(const ParsedCase& parsed, DeclId id) {
  const StmtId statement = parsed.statement_of(id);
  std::vector<DeclId> variables = parsed[statement].decls;
  std::erase_if(variables, [&](DeclId other) { return parsed[other].kind != DeclKind::Variable; });
  if (variables.size() == 1) return erase_statement(parsed, statement);
  const Range whole = parsed.range(id);
  if (id != variables.front()) {
    const DeclId before = *(std::ranges::find(variables, id) - 1);
    return {{parsed.range(before).end, whole.end}, ""};
  }
  uint32_t begin = parsed[id].name_range.begin;
  while (parsed.token_before(begin).text == "*") begin = range_of(parsed.token_before(begin)).begin;
  return {{begin, range_of(parsed.token_after(whole.end)).end}, ""};
}

std::optional<Edit> erase_use(const ParsedCase& parsed, ExprId use) {
  const ExprId access = whole_access(parsed, use);
  const ExprId store = store_through(parsed, use);
  const StmtId statement = parsed.statement_of(use);
  const bool stands_alone =
      statement != StmtId::None && parsed[statement].kind == StmtKind::Expression;
  const ExprId value = store != ExprId::None ? store : access;
  const bool is_operand = !stands_alone || parsed.parent(value) != ExprId::None;
  if (is_operand && is_number(parsed.tree().type_of(value)) && parsed.is_editable(value) &&
      parsed.reader(value) != ExprId::None) {
    return Edit{parsed.range(value), spell_value_at(parsed, value, likely_value(parsed, value))};
  }
  if (stands_alone) return erase_statement(parsed, statement);
  return {};
}

Edit add_parameter(const ParsedCase& parsed, const std::string& declaration) {
  const Range closing = parameters_end(parsed, parsed.kernel());
  const Token last = parsed.token_before(closing.begin);
  if (last.text == "void") return {range_of(last), declaration};
  return insert_at(closing.begin, ", " + declaration);
}

std::vector<bool> edited_tokens(const ParsedCase& parsed, const Edits& edits) {
  std::vector<bool> edited(parsed.tokens().size());
  for (const Edit& edit : edits) {
    std::fill_n(edited.begin() + parsed.token_index(edit.range.begin),
                parsed.tokens_in(edit.range).size(), true);
  }
  return edited;
}

}  // namespace clhunt::reducer
