// Fixes where memory is read: a volatile load stays where it is written, and a value that cannot
// change is worked out after a barrier instead of being kept across it.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/convergence.hpp"
#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

// A plain pointer to it would promise more alignment than it has.
bool may_be_misaligned(const ParsedCase& parsed, ExprId id) {
  const Type& type = parsed.tree().type_of(id);
  bool found = type.alignment < type.size;
  walk(parsed.tree(), id, [&](ExprId inner) {
    if (parsed[inner].kind != ExprKind::Member) return;
    const Decl& field = parsed[parsed[inner].decl];
    const Type& base = parsed.tree().type_of(parsed[inner].operands[0]);
    const Type& record = base.kind == TypeKind::Pointer ? parsed[base.element] : base;
    const uint32_t needed = parsed[field.type].alignment;
    found = found || field.offset % needed != 0 || record.alignment < needed;
  });
  return found;
}

// The object of a load, if it is a number of its own in shared memory, and not a vector's lane.
bool is_shared_number(const ParsedCase& parsed, ExprId id) {
  const Expr& expr = parsed[id];
  const Type& type = parsed.tree().type_of(id);
  const bool is_lane =
      expr.kind == ExprKind::Swizzle ||
      (expr.kind == ExprKind::Index && parsed.tree().type_of(expr.operands[0]).is_vector());
  return expr.is_lvalue && expr.kind != ExprKind::Paren && !is_lane &&
         type.kind == TypeKind::Numeric && !type.is_volatile &&
         (type.space == AddressSpace::Global || type.space == AddressSpace::Local);
}

// Nobody may write what is read through a `restrict` pointer to `const`.
bool never_changes(const ParsedCase& parsed, ExprId object) {
  const Tree& tree = parsed.tree();
  if (tree.type_of(object).space == AddressSpace::Constant) return true;
  if (const DeclId variable = root_variable(tree, object); variable != DeclId::None)
    return tree.type_of(variable).space == AddressSpace::Private && is_only_read(parsed, variable);
  while (!tree[object].operands.empty() && tree.type_of(object).kind != TypeKind::Pointer)
    object = tree[object].operands[0];
  const Expr& pointer = tree[as_written(tree, object)];
  if (pointer.kind != ExprKind::Name || tree[pointer.decl].kind != DeclKind::Parameter)
    return false;
  const Type& type = tree.type_of(pointer.decl);
  return type.is_restrict && tree[type.element].is_const;
}

bool has_one_value(const ParsedCase& parsed, ExprId root) {
  bool is_fixed = is_repeatable(parsed, root);
  walk(parsed.tree(), root, [&](ExprId id) {
    const Expr& expr = parsed[id];
    if (expr.kind == ExprKind::Cast && expr.cast == CastKind::Load)
      is_fixed = is_fixed && never_changes(parsed, expr.operands[0]);
    if (expr.kind != ExprKind::BuiltinCall) return;
    for (const ExprId operand : expr.operands)
      is_fixed = is_fixed && is_number(parsed.tree().type_of(operand));
  });
  return is_fixed;
}

// The last barrier of the block that the declaration can be moved below.
StmtId barrier_before_use(const ParsedCase& parsed, StmtId statement, DeclId variable) {
  const std::vector<StmtId>& children = parsed[parsed.parent(statement)].children;
  StmtId barrier = StmtId::None;
  for (auto next = std::ranges::find(children, statement) + 1; next != children.end(); ++next) {
    const Range range = parsed.range(*next);
    const auto is_inside = [&](ExprId use) { return range.contains(parsed.range(use)); };
    bool hides_a_name = false;
    for (const DeclId other : parsed[*next].decls) {
      hides_a_name = hides_a_name || mentions(parsed, parsed.range(statement), parsed[other].name);
      walk(parsed.tree(), parsed[variable].initializer, [&](ExprId id) {
        const DeclId named = parsed[id].decl;
        hides_a_name =
            hides_a_name || (named != DeclId::None && parsed[named].name == parsed[other].name);
      });
    }
    if (hides_a_name || parsed[*next].place.inexact || has_hidden_paths(parsed, *next) ||
        contains_kind(parsed.tree(), *next, StmtKind::Goto) ||
        mentions(parsed, range, parsed[variable].name) ||
        std::ranges::any_of(parsed.uses(variable), is_inside))
      break;
    if (is_barrier(parsed, *next)) barrier = *next;
  }
  return barrier;
}

}  // namespace

Rewrites make_loads_volatile(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const ExprId id : parsed.expressions()) {
    if (!is_shared_number(parsed, id) || parsed.reader(id) == ExprId::None ||
        !is_run_time_code(parsed, id) || may_be_misaligned(parsed, id))
      continue;
    const Type& type = parsed.tree().type_of(id);
    rewrites.push_back(
        {.description =
             fmt::format("make the load at line {} volatile", line_of(parsed, parsed[id].place)),
         .edits = wrapped(parsed, id,
                          fmt::format("(*(volatile {}const {}*)&", space_prefix(type.space),
                                      name_of(type.numeric))),
         .family = "volatile loads",
         .relies_on = behind_type(parsed, macros, id)});
    if (parsed[id].place.in_macro) rewrites.back().relies_on += macros.shaping(parsed.range(id));
  }
  return rewrites;
}

Rewrites sink_past_barriers(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const StmtId id : parsed.statements()) {
    if (parsed[id].decls.size() != 1 || !is_in_block(parsed, id)) continue;
    const DeclId variable = parsed[id].decls.front();
    const Decl& decl = parsed[variable];
    if (decl.initializer == ExprId::None || decl.has_program_lifetime ||
        parsed.uses(variable).empty() || is_constant_expression(parsed.tree(), decl.initializer) ||
        !has_one_value(parsed, decl.initializer))
      continue;
    const StmtId barrier = barrier_before_use(parsed, id, variable);
    if (barrier == StmtId::None) continue;
    const Range whole = parsed.range(id);
    const Range crossed = {whole.begin, parsed.range(barrier).end};
    if (!macros.directives_in(crossed).empty()) continue;
    rewrites.push_back(
        {.description = fmt::format("work out {} of line {} after the barrier", decl.name,
                                    line_of(parsed, decl.place)),
         .edits = {{{whole.begin, trimmed(parsed, {whole.end, crossed.end}).begin}, ""},
                   insert_at(crossed.end,
                             '\n' + indent_at(parsed, whole.begin) + parsed.text(whole))},
         .family = "work out values after barriers",
         .relies_on = macros.shaping(parsed.range(parsed.function_of(id)))});
  }
  return rewrites;
}

}  // namespace clhunt::reducer
