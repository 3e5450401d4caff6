// Replaces v[i] on a vector by a choice among its named lanes. The whole vector is read, so it must
// have a value, and no other work-item may share it.

#include <fmt/core.h>

#include "reducer/rewrites/builtin_calls.hpp"
#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

bool may_read_whole(const ParsedCase& parsed, ExprId vector) {
  const Type& type = parsed.tree().type_of(vector);
  if (!parsed[vector].is_lvalue || type.space == AddressSpace::Constant) return true;
  const DeclId variable = root_variable(parsed.tree(), vector);
  return variable != DeclId::None &&
         parsed.tree().type_of(variable).space == AddressSpace::Private &&
         (parsed[variable].kind == DeclKind::Parameter ||
          parsed[variable].initializer != ExprId::None);
}

Helper lane_reader(const ParsedCase& parsed, NumericType type) {
  const std::string name = helper_name(parsed, "lane_of_" + name_of(type));
  return {name, fmt::format("{} {}({} v, int i)", name_of(type.scalar), name, name_of(type)),
          "return " + for_lanes(type.width, " : ", [&](const std::string& swizzle, int lane) {
            return (lane + 1 == type.width ? "" : fmt::format("i == {} ? ", lane)) + 'v' + swizzle;
          }) + ';'};
}

Helper lane_writer(const ParsedCase& parsed, NumericType type) {
  const std::string name = helper_name(parsed, "with_lane_" + name_of(type));
  return {name,
          fmt::format("{0} {1}({0} v, int i, {2} x)", name_of(type), name, name_of(type.scalar)),
          "return " + vector_of(type, [](const std::string& swizzle, int lane) {
            return fmt::format("i == {} ? x : v{}", lane, swizzle);
          }) + ';'};
}

// Only a whole statement `v[i] = x` or `v[i] op= x`, since v and i are evaluated again.
bool rewrite_lane_store(const ParsedCase& parsed, ExprId id, Rewrite& rewrite) {
  const ExprId above = parsed.parent(id);
  if (above == ExprId::None || parsed[above].kind != ExprKind::Assign ||
      parsed.parent(above) != ExprId::None || !parsed.is_editable(above) ||
      parsed[above].name_range.empty() || !is_repeatable(parsed, id))
    return false;
  const Stmt& statement = parsed[parsed.statement_of(above)];
  const Expr& store = parsed[above];
  const ExprId value = without_implicit(parsed.tree(), store.operands[1]);
  if (statement.kind != StmtKind::Expression || has_effects(parsed.tree(), value) ||
      !parsed.is_editable(value))
    return false;
  const NumericType type = parsed.tree().type_of(parsed[id].operands[0]).numeric;
  const std::string vector = parsed.text(parsed[id].operands[0]);
  const std::string place =
      vector + ", " + text_at(parsed, parsed[id].operands[1], Precedence::Assignment);
  rewrite.helpers = {lane_writer(parsed, type)};
  std::string opening = fmt::format("{} = {}({}, ", vector, rewrite.helpers[0].name, place);
  if (store.op != Operator::None) {
    rewrite.helpers.push_back(lane_reader(parsed, type));
    opening += fmt::format("{}({}) {} (", rewrite.helpers[1].name, place,
                           parsed.text(Range{store.name_range.begin, store.name_range.end - 1}));
  }
  rewrite.edits = {{{store.place.range.begin, parsed.range(value).begin}, opening},
                   insert_at(store.place.range.end, store.op == Operator::None ? ")" : "))")};
  return true;
}

}  // namespace

Rewrites replace_subscripts(const ParsedCase& parsed, const Macros& macros) {
  const Tree& tree = parsed.tree();
  Rewrites rewrites;
  for (const ExprId id : parsed.expressions()) {
    const Expr& expr = tree[id];
    if (expr.kind != ExprKind::Index || !tree.type_of(expr.operands[0]).is_vector() ||
        expr.place.in_macro || !is_run_time_code(parsed, id))
      continue;
    const ExprId vector = expr.operands[0];
    const Token opening = parsed.token_after(parsed.range(vector).end);
    if (opening.text != "[" || !may_read_whole(parsed, vector) ||
        has_effects(tree, expr.operands[1]))
      continue;
    Rewrite rewrite{
        .description = fmt::format("replace the vector subscript at line {} by a choice",
                                   line_of(parsed, expr.place)),
        .family = "named lanes for vector subscripts",
        .relies_on = behind_type(parsed, macros, vector),
        .anchor = expr.place.range.end - 1};
    rewrite.relies_on += macros.shaping(parsed.range(parsed.statement_of(id)));
    if (parsed.reader(id) != ExprId::None) {
      rewrite.helpers = {lane_reader(parsed, tree.type_of(vector).numeric)};
      rewrite.edits = {wrapped(parsed, id, rewrite.helpers[0].name + '(').front(),
                       {range_of(opening), ", "},
                       {{rewrite.anchor, rewrite.anchor + 1}, ")"}};
    } else if (!rewrite_lane_store(parsed, id, rewrite)) {
      continue;
    }
    rewrites.push_back(std::move(rewrite));
  }
  return rewrites;
}

}  // namespace clhunt::reducer
