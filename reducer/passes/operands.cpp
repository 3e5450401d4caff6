// Replaces an expression by one inside it, fitted to the type where it must be: `any(a < b)` by
// `a.x`, `min(f(x), 3)` by `x`.

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

// Deeper operands are only offered where they fit as they are.
constexpr int kDeepestFitted = 2;

struct Fitting {
  std::string before;
  std::string after;
  Precedence inside = Precedence::Comma;  // what the operand must bind as
  Precedence outside = Precedence::Postfix;
};

const Expr* consumer_of(const ParsedCase& parsed, ExprId id) {
  do {
    id = parsed.written_parent(id);
  } while (id != ExprId::None && parsed[id].kind == ExprKind::Paren);
  return id == ExprId::None ? nullptr : &parsed[id];
}

bool fits_as_it_is(const ParsedCase& parsed, ExprId outer, ExprId inner) {
  const Type& wanted = parsed.tree().type_of(outer);
  const Type& given = parsed.tree().type_of(inner);
  const Expr* consumer = consumer_of(parsed, outer);
  if (consumer == nullptr && parsed.statement_of(outer) != StmtId::None &&
      parsed[parsed.statement_of(outer)].kind == StmtKind::Expression) {
    return true;
  }
  if (!is_number(wanted) || !is_number(given)) {
    return wanted.kind == given.kind && wanted.spelling == given.spelling;
  }
  if (wanted.numeric == given.numeric) return true;
  if (given.numeric.width == 1 && takes_any_number(parsed, outer)) return true;
  if (consumer == nullptr || wanted.numeric.width != given.numeric.width) return false;
  if (consumer->kind == ExprKind::BuiltinCall) return consumer->text.starts_with("convert_");
  if (consumer->kind == ExprKind::Cast && consumer->cast == CastKind::Reinterpret)
    return wanted.size == given.size;
  return consumer->kind == ExprKind::Swizzle ||
         (!given.is_vector() && !parsed.tree()[consumer->type].is_vector() &&
          is_floating(given.numeric.scalar) <= is_floating(wanted.numeric.scalar));
}

Fitting fitting_for(const ParsedCase& parsed, ExprId outer, NumericType given) {
  const NumericType wanted = parsed.tree().type_of(outer).numeric;
  const std::string cast = "(" + name_of(wanted) + ")";
  if (given.width == 1) return {cast, "", Precedence::Prefix, Precedence::Prefix};
  if (given.width == wanted.width) return {"convert_" + name_of(wanted) + "(", ")"};
  if (wanted == NumericType{given.scalar, 1} || takes_any_number(parsed, outer)) {
    return {"", ".x", Precedence::Postfix};
  }
  return {cast, ".x", Precedence::Postfix, Precedence::Prefix};
}

Edits replace_by(const ParsedCase& parsed, ExprId outer, ExprId inner, Fitting fitting) {
  if (precedence_of(parsed.tree(), inner) < fitting.inside) {
    fitting.before += "(";
    fitting.after.insert(0, ")");
  }
  if (fitting.outside < precedence_needed(parsed, outer)) {
    fitting.before.insert(0, "(");
    fitting.after += ")";
  }
  Edits edits = keep_only(parsed.range(outer), parsed.range(inner));
  edits.front().text = fitting.before;
  edits.back().text = fitting.after;
  return edits;
}

void offer_inside(const ParsedCase& parsed, ExprId outer, ExprId id, int depth, Changes& changes) {
  const Tree& tree = parsed.tree();
  const bool is_target = parsed.reader(outer) == ExprId::None;
  for (const ExprId operand : tree[id].operands) {
    const ExprId inner = as_written(tree, operand);
    const bool is_usable =
        parsed.is_editable(inner) && tree[inner].kind != ExprKind::InitList &&
        (!is_target || (tree[inner].is_lvalue && operand == tree[id].operands[0]));
    if (is_usable && fits_as_it_is(parsed, outer, inner)) {
      changes.push_back(
          {replace_by(parsed, outer, inner, {.inside = precedence_needed(parsed, outer)})});
      continue;
    }
    if (is_usable && depth <= kDeepestFitted && is_number(tree.type_of(outer)) &&
        is_number(tree.type_of(inner))) {
      const Fitting fitting = fitting_for(parsed, outer, tree.type_of(inner).numeric);
      changes.push_back({replace_by(parsed, outer, inner, fitting)});
    }
    if (!is_target) offer_inside(parsed, outer, inner, depth + 1, changes);
  }
}

}  // namespace

Changes keep_operands(const ParsedCase& parsed) {
  Changes changes;
  for (const ExprId id : parsed.expressions()) {
    const ExprKind kind = parsed[id].kind;
    if (kind != ExprKind::Paren && kind != ExprKind::InitList)
      offer_inside(parsed, id, id, 1, changes);
  }
  return changes;
}

}  // namespace clhunt::reducer
