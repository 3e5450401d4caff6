// Writes out every trip of a loop with a fixed count, or the first trip of any `for` loop.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

constexpr size_t kMostTrips = 32;

// The value of an expression that no input can change.
std::optional<int64_t> fixed_value(const Program& program, ExprId root) {
  if (root == ExprId::None) return {};
  bool is_fixed = true;
  walk(program.tree(), root, [&](ExprId id) {
    const Expr& expr = program[id];
    if (expr.kind == ExprKind::Name) {
      const Decl& decl = program[expr.decl];
      const bool is_constant = decl.kind == DeclKind::Variable &&
                               is_only_read(program, expr.decl) &&
                               fixed_value(program, decl.initializer);
      is_fixed = is_fixed && (decl.kind == DeclKind::Enumerator || is_constant);
    }
    is_fixed = is_fixed && expr.kind != ExprKind::Call && expr.kind != ExprKind::BuiltinCall;
  });
  const Type& type = program.tree().type_of(root);
  if (!is_fixed || type.kind != TypeKind::Numeric || !is_integer(type.numeric.scalar)) return {};
  Lanes value = program.constant_value(root);
  const Expr& bare = program[as_written(program.tree(), root)];
  if (value.empty() && bare.kind == ExprKind::Literal) value = {bare.bits};
  if (value.size() != 1) return {};
  const int64_t number = is_unsigned(type.numeric.scalar)
                             ? static_cast<int64_t>(value[0])
                             : sign_extend(type.numeric.scalar, value[0]);
  return number >= INT32_MIN && number <= INT32_MAX ? std::optional(number) : std::nullopt;
}

bool is_name_of(const Program& program, ExprId id, DeclId variable) {
  const Expr& expr = program[as_written(program.tree(), id)];
  return expr.kind == ExprKind::Name && expr.decl == variable;
}

std::optional<int64_t> stride_of(const Program& program, ExprId step, DeclId counter) {
  if (step == ExprId::None || !is_store(program[step]) ||
      !is_name_of(program, program[step].operands[0], counter))
    return {};
  const Expr& expr = program[step];
  if (expr.kind == ExprKind::Unary) {
    return expr.op == Operator::PreIncrement || expr.op == Operator::PostIncrement ? 1 : -1;
  }
  const auto amount = fixed_value(program, expr.operands[1]);
  if (!amount || (expr.op != Operator::Add && expr.op != Operator::Subtract)) return {};
  return expr.op == Operator::Add ? *amount : -*amount;
}

bool holds(Operator op, int64_t counter, int64_t bound) {
  switch (op) {
    case Operator::Less: return counter < bound;
    case Operator::LessEqual: return counter <= bound;
    case Operator::Greater: return counter > bound;
    case Operator::GreaterEqual: return counter >= bound;
    default: return counter != bound;
  }
}

// The counter's value on each trip; none if they are not fixed, or too many.
std::vector<int64_t> counter_values(const Program& program, const Stmt& loop, DeclId counter) {
  const Expr& test = program[as_written(program.tree(), loop.expr)];
  if (test.kind != ExprKind::Binary || test.op < Operator::Less || test.op > Operator::NotEqual ||
      test.op == Operator::Equal || !is_name_of(program, test.operands[0], counter)) {
    return {};
  }
  const bool body_only_reads = std::ranges::all_of(program.uses(counter), [&](ExprId use) {
    return program.reader(use) != ExprId::None ||
           program.range(loop.step).contains(program.range(use));
  });
  const auto start = fixed_value(program, program[counter].initializer);
  const auto bound = fixed_value(program, test.operands[1]);
  const auto stride = stride_of(program, loop.step, counter);
  if (!start || !bound || !stride || !body_only_reads) return {};
  std::vector<int64_t> values;
  for (int64_t value = *start; holds(test.op, value, *bound); value += *stride) {
    if (values.size() == kMostTrips) return {};
    values.push_back(value);
  }
  return values;
}

// `continue` inside do { } while (0) leaves just that trip.
bool only_continues(const Program& program, const std::vector<StmtId>& jumps) {
  return std::ranges::all_of(jumps,
                             [&](StmtId id) { return program[id].kind == StmtKind::Continue; });
}

std::optional<std::string> unrolled(const Program& program, StmtId id) {
  const Stmt& loop = program[id];
  const std::vector<StmtId> jumps = jumps_out_of(program.tree(), id);
  if (loop.init == StmtId::None || program[loop.init].decls.size() != 1 ||
      loop.step == ExprId::None || !only_continues(program, jumps)) {
    return {};
  }
  const DeclId counter = program[loop.init].decls[0];
  const std::string indent = indent_at(program, program.range(id).begin);
  const std::string deeper = indent + indent_unit(program);
  const Range inside = inside_of(program, loop.body);
  const bool names_counter = std::ranges::any_of(
      program.uses(counter), [&](ExprId use) { return inside.contains(program.range(use)); });
  const std::string declaration =
      spell_declaration(program.tree(), program[counter].type, program[counter].name);
  std::string text;
  for (const int64_t value : counter_values(program, loop, counter)) {
    text += (text.empty() ? "" : "\n" + indent) + (jumps.empty() ? "{\n" : "do {\n");
    if (names_counter) text += fmt::format("{}const {} = {};\n", deeper, declaration, value);
    text += reindented(program, program.text(inside), inside.begin, deeper);
    text += indent + (jumps.empty() ? "}" : "} while (0);");
  }
  if (text.empty()) return {};
  return is_in_block(program, id) ? text : "{ " + text + " }";
}

std::optional<std::string> peeled(const Program& program, StmtId id) {
  const Stmt& loop = program[id];
  if (!jumps_out_of(program.tree(), id).empty()) return {};
  const std::string unit = indent_unit(program);
  const std::string indent = indent_at(program, program.range(id).begin);
  const Range inside = inside_of(program, loop.body);
  const std::string test = program.text(loop.expr);
  const std::string step = loop.step == ExprId::None ? "" : program.text(loop.step);
  return fmt::format(
      "{{\n{0}{1}{2}\n{0}{1}if ({3}) {{\n{0}{1}{1}{{\n{5}{0}{1}{1}}}\n"
      "{0}{1}{1}for ({4}; {3}; {4}) {{\n{5}{0}{1}{1}}}\n{0}{1}}}\n{0}}}",
      indent, unit, loop.init == StmtId::None ? "" : program.text(loop.init), test, step,
      reindented(program, program.text(inside), inside.begin, indent + unit + unit + unit));
}

Rewrites rewrite_loops(const Program& program, std::string_view verb,
                       std::optional<std::string> (*rewrite)(const Program&, StmtId)) {
  Rewrites rewrites;
  for (const StmtId id : program.statements()) {
    const Stmt& loop = program[id];
    if (loop.kind != StmtKind::For || loop.expr == ExprId::None || program[loop.body].place.inexact)
      continue;
    if (auto text = rewrite(program, id)) {
      rewrites.push_back(
          {fmt::format("{} the loop at line {}", verb, line_of(program, program[loop.expr].place)),
           {{program.range(id), std::move(*text)}},
           fmt::format("{} all loops", verb)});
    }
  }
  return rewrites;
}

}  // namespace

Rewrites unroll_loops(const Program& program) { return rewrite_loops(program, "unroll", unrolled); }

Rewrites peel_loops(const Program& program) {
  return rewrite_loops(program, "peel the first trip off", peeled);
}

}  // namespace clhunt::reducer
