// Writes out every trip of a loop with a fixed count, or the first trip of any `for` loop. The
// body must bear copying, and for a fixed count only the step may change the counter.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

constexpr size_t kMostTrips = 32;

// The loop in hand, and the settings on which its rewrite has come to rest.
struct LoopSite {
  const ParsedCase& parsed;
  const Macros& macros;
  StmtId id;
  Settings settings;
};

// The value of an expression that no input can change.
std::optional<int64_t> fixed_value(LoopSite& site, ExprId root) {
  if (root == ExprId::None) return {};
  const ParsedCase& parsed = site.parsed;
  site.settings += site.macros.behind(parsed.range(root));
  site.settings += site.macros.fixed_numbers_in(parsed.range(root));
  bool is_fixed = !has_effects(parsed.tree(), root);
  walk(parsed.tree(), root, [&](ExprId id) {
    const Expr& expr = parsed[id];
    if (expr.kind == ExprKind::Name) {
      const Decl& decl = parsed[expr.decl];
      const bool is_constant = decl.kind == DeclKind::Variable && is_only_read(parsed, expr.decl) &&
                               !decl.place.range.contains(expr.place.range) &&
                               fixed_value(site, decl.initializer);
      site.settings += behind_type(parsed, site.macros, expr.decl, parsed.range(site.id).begin);
      const Settings name = {decl.name};
      site.settings += site.macros.shaping(parsed.range(parsed.function_of(site.id)), &name);
      is_fixed = is_fixed && (decl.kind == DeclKind::Enumerator || is_constant);
    }
    is_fixed = is_fixed && expr.kind != ExprKind::Layout && expr.kind != ExprKind::BuiltinCall;
  });
  const Type& type = parsed.tree().type_of(root);
  if (!is_fixed || type.kind != TypeKind::Numeric || !is_integer(type.numeric.scalar)) return {};
  Lanes value = parsed.constant_value(root);
  const Expr& bare = parsed[as_written(parsed.tree(), root)];
  if (value.empty() && bare.kind == ExprKind::Literal) value = {bare.bits};
  if (value.size() != 1) return {};
  const int64_t number = is_unsigned(type.numeric.scalar)
                             ? static_cast<int64_t>(value[0])
                             : sign_extend(type.numeric.scalar, value[0]);
  return number >= INT32_MIN && number <= INT32_MAX ? std::optional(number) : std::nullopt;
}

bool is_name_of(const ParsedCase& parsed, ExprId id, DeclId variable) {
  const Expr& expr = parsed[as_written(parsed.tree(), id)];
  return expr.kind == ExprKind::Name && expr.decl == variable;
}

std::optional<int64_t> stride_of(LoopSite& site, ExprId step, DeclId counter) {
  const ParsedCase& parsed = site.parsed;
  if (step == ExprId::None || !is_store(parsed[step]) ||
      !is_name_of(parsed, parsed[step].operands[0], counter))
    return {};
  const Expr& expr = parsed[step];
  if (expr.kind == ExprKind::Unary) {
    return expr.op == Operator::PreIncrement || expr.op == Operator::PostIncrement ? 1 : -1;
  }
  const auto amount = fixed_value(site, expr.operands[1]);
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

bool has_value(Scalar scalar, int64_t value) {
  const uint64_t bits = static_cast<uint64_t>(value) & bit_mask(scalar);
  return is_unsigned(scalar) ? value >= 0 && bits == static_cast<uint64_t>(value)
                             : sign_extend(scalar, bits) == value;
}

// The counter's value on each trip; none if they are not fixed, or too many.
std::vector<int64_t> counter_values(LoopSite& site, DeclId counter) {
  const ParsedCase& parsed = site.parsed;
  const Stmt& loop = parsed[site.id];
  const Expr& test = parsed[as_written(parsed.tree(), loop.expr)];
  if (test.kind != ExprKind::Binary || test.op < Operator::Less || test.op > Operator::NotEqual ||
      test.op == Operator::Equal || !is_name_of(parsed, test.operands[0], counter)) {
    return {};
  }
  const bool body_only_reads = std::ranges::all_of(parsed.uses(counter), [&](ExprId use) {
    return parsed.reader(use) != ExprId::None ||
           parsed.range(loop.step).contains(parsed.range(use));
  });
  const auto start = fixed_value(site, parsed[counter].initializer);
  const auto bound = fixed_value(site, test.operands[1]);
  const auto stride = stride_of(site, loop.step, counter);
  if (!start || !bound || !stride || !body_only_reads) return {};
  // Counting here is counting in the kernel only while no conversion changes a value.
  const Scalar own = parsed.tree().type_of(counter).numeric.scalar;
  const Scalar compared = parsed.tree().type_of(test.operands[0]).numeric.scalar;
  std::vector<int64_t> values;
  for (int64_t value = *start; has_value(own, value) && has_value(compared, value);
       value += *stride) {
    if (!holds(test.op, value, *bound)) return values;
    if (values.size() == kMostTrips) break;
    values.push_back(value);
  }
  return {};
}

// `continue` inside do { } while (0) leaves just that trip.
bool only_continues(const ParsedCase& parsed, const std::vector<StmtId>& jumps) {
  return std::ranges::all_of(jumps,
                             [&](StmtId id) { return parsed[id].kind == StmtKind::Continue; });
}

std::optional<std::string> unrolled(LoopSite& site) {
  const ParsedCase& parsed = site.parsed;
  const StmtId id = site.id;
  const Stmt& loop = parsed[id];
  const std::vector<StmtId> jumps = jumps_out_of(parsed.tree(), id);
  if (loop.init == StmtId::None || parsed[loop.init].decls.size() != 1 ||
      loop.step == ExprId::None || !only_continues(parsed, jumps)) {
    return {};
  }
  const DeclId counter = parsed[loop.init].decls[0];
  const std::string indent = indent_at(parsed, parsed.range(id).begin);
  const std::string deeper = indent + indent_unit(parsed);
  const Range inside = inside_of(parsed, loop.body);
  site.settings += site.macros.behind({parsed.range(id).begin, parsed.range(loop.body).begin});
  // Text that an #if hides counts too.
  const bool names_counter =
      std::ranges::any_of(parsed.uses(counter),
                          [&](ExprId use) { return inside.contains(parsed.range(use)); }) ||
      std::ranges::count(parsed.tokens_in(inside), parsed[counter].name, &Token::text) > 0;
  const std::string declaration =
      spell_declaration(parsed.tree(), parsed[counter].type, parsed[counter].name);
  std::string text;
  for (const int64_t value : counter_values(site, counter)) {
    text += (text.empty() ? "" : "\n" + indent) + (jumps.empty() ? "{\n" : "do {\n");
    if (names_counter) text += fmt::format("{}const {} = {};\n", deeper, declaration, value);
    text += reindented(parsed, parsed.text(inside), inside.begin, deeper);
    text += indent + (jumps.empty() ? "}" : "} while (0);");
  }
  if (text.empty()) return {};
  return is_in_block(parsed, id) ? text : "{ " + text + " }";
}

std::optional<std::string> peeled(LoopSite& site) {
  const ParsedCase& parsed = site.parsed;
  const StmtId id = site.id;
  const Stmt& loop = parsed[id];
  if (!jumps_out_of(parsed.tree(), id).empty() || loop.place.in_macro ||
      parsed[loop.expr].place.inexact ||
      (loop.step != ExprId::None && parsed[loop.step].place.inexact))
    return {};
  const std::string unit = indent_unit(parsed);
  const std::string indent = indent_at(parsed, parsed.range(id).begin);
  const Range inside = inside_of(parsed, loop.body);
  const std::string test = parsed.text(loop.expr);
  const std::string step = loop.step == ExprId::None ? "" : parsed.text(loop.step);
  return fmt::format(
      "{{\n{0}{1}{2}\n{0}{1}if ({3}) {{\n{0}{1}{1}{{\n{5}{0}{1}{1}}}\n"
      "{0}{1}{1}for ({4}; {3}; {4}) {{\n{5}{0}{1}{1}}}\n{0}{1}}}\n{0}}}",
      indent, unit, loop.init == StmtId::None ? "" : parsed.text(loop.init), test, step,
      reindented(parsed, parsed.text(inside), inside.begin, indent + unit + unit + unit));
}

Rewrites rewrite_loops(const ParsedCase& parsed, const Macros& macros, std::string_view verb,
                       std::string_view family, std::optional<std::string> (*rewrite)(LoopSite&)) {
  Rewrites rewrites;
  for (const StmtId id : parsed.statements()) {
    const Stmt& loop = parsed[id];
    if (loop.kind != StmtKind::For || loop.expr == ExprId::None || parsed[loop.body].place.inexact)
      continue;
    const Range whole = parsed.range(id);
    const Range head = {parsed.range(loop.init == StmtId::None ? id : loop.init).begin,
                        parsed.range(loop.body).begin};
    if (!is_copyable(parsed, id) || !macros.is_self_contained(parsed.range(loop.body)) ||
        (loop.init != StmtId::None && !macros.directives_in(head).empty()))
      continue;
    LoopSite site{parsed, macros, id, macros.shaping(whole)};
    if (auto text = rewrite(site)) {
      rewrites.push_back(
          {fmt::format("{} the loop at line {}", verb, line_of(parsed, parsed[loop.expr].place)),
           {{parsed.range(id), std::move(*text)}},
           std::string(family)});
      rewrites.back().relies_on = std::move(site.settings);
    }
  }
  return rewrites;
}

}  // namespace

Rewrites unroll_loops(const ParsedCase& parsed, const Macros& macros) {
  return rewrite_loops(parsed, macros, "unroll", "unroll loops", unrolled);
}

Rewrites peel_loops(const ParsedCase& parsed, const Macros& macros) {
  return rewrite_loops(parsed, macros, "peel the first trip off", "peel loops", peeled);
}

}  // namespace clhunt::reducer
