#include "generator/kernel/statements.hpp"

#include "generator/kernel/expressions.hpp"

namespace clhunt::generator {
namespace {

// As an assignment or initialiser needs it: conversions that it makes itself are left out.
Expr as_stored(Expr value) {
  value = without_cast(std::move(value));
  const bool is_small = is_literal(value) && value.range.is_single() &&
                        Range{-9999, 9999}.contains(value.range) && value.type.width == 1;
  return is_small ? number(value.range.low) : value;
}

bool has_compound_form(Op op) { return op <= Op::ShiftRight || (op >= Op::And && op <= Op::Or); }

int expr_size(const Expr& expr) {
  int size = static_cast<int>(expr.text.size()) + 2 * static_cast<int>(expr.operands.size());
  for (const Expr& operand : expr.operands) size += expr_size(operand);
  return size;
}

}  // namespace

Expr assigned(Expr place, Expr value) {
  value = as_stored(std::move(value));
  if (value.form == Expr::Form::Binary && has_compound_form(value.op) &&
      value.operands[0] == place) {
    return compound(value.op, std::move(place), std::move(value.operands[1]));
  }
  return node(Expr::Form::Assignment, "", {std::move(place), std::move(value)});
}

Expr compound(Op op, Expr place, Expr value) {
  const bool by_one = is_literal(value) && value.range == Range::exactly(1);
  if (by_one && (op == Op::Add || op == Op::Subtract)) {
    return node(Expr::Form::Postfix, op == Op::Add ? "++" : "--", {std::move(place)});
  }
  Expr result = node(Expr::Form::Compound, "", {std::move(place), std::move(value)});
  result.op = op;
  return result;
}

Statement evaluate(Expr expr) { return {Statement::Form::Plain, "", {std::move(expr)}}; }

Statement jump(std::string text) { return {Statement::Form::Plain, std::move(text)}; }

Statement return_value(Expr value) {
  return {Statement::Form::Plain, "return", {as_stored(std::move(value))}};
}

Statement declaration(std::string declarator) {
  return {Statement::Form::Declaration, std::move(declarator)};
}

Statement declaration(std::string declarator, Expr initial) {
  return {Statement::Form::Declaration, std::move(declarator), {as_stored(std::move(initial))}};
}

Statement if_then(Expr test, Block body, Block otherwise) {
  return {Statement::Form::If, "", {std::move(test)}, std::move(body), std::move(otherwise)};
}

Statement for_loop(std::string declarator, Expr start, Expr test, Expr step, Block body) {
  return {Statement::Form::For,
          std::move(declarator),
          {as_stored(std::move(start)), std::move(test), std::move(step)},
          std::move(body)};
}

int printed_size(const Statement& statement) {
  int size = static_cast<int>(statement.text.size()) + (statement.body.empty() ? 6 : 20);
  for (const Expr& part : statement.parts) size += expr_size(part);
  return size;
}

}  // namespace clhunt::generator
