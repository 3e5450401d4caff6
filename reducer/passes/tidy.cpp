// Erases needless brackets, braces and casts, and picks the shorter of two spellings.

#include <algorithm>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

Edits erase_ends(Range range) { return keep_only(range, {range.begin + 1, range.end - 1}); }

// `a & (b + c)` and `a || (b && c)` read better as they are.
bool clarifies(const ParsedCase& parsed, ExprId brackets, const Expr& inner) {
  const ExprId above = parsed.written_parent(brackets);
  if (above == ExprId::None || parsed[above].kind != ExprKind::Binary ||
      inner.kind != ExprKind::Binary)
    return false;
  const Operator op = parsed[above].op;
  if (op == Operator::LogicalOr) return inner.op == Operator::LogicalAnd;
  return op != inner.op && op >= Operator::ShiftLeft && op <= Operator::Xor;
}

bool changes_nothing(const ParsedCase& parsed, ExprId id) {
  const Tree& tree = parsed.tree();
  const Expr& expr = tree[id];
  const bool converts = expr.kind == ExprKind::Cast || expr.kind == ExprKind::VectorLiteral ||
                        (expr.kind == ExprKind::BuiltinCall && expr.text.starts_with("convert_"));
  if (!converts || expr.operands.size() != 1) return false;
  const Type& from = tree.type_of(as_written(tree, expr.operands[0]));
  const Type& to = tree.type_of(id);
  return from.kind == TypeKind::Numeric && to.kind == TypeKind::Numeric &&
         from.numeric == to.numeric;
}

// Keeps `inner` in the place of `outer`, if it binds tightly enough.
std::optional<Edits> unwrap(const ParsedCase& parsed, ExprId outer, ExprId inner,
                            const std::string& prefix = "") {
  const Precedence needed = precedence_needed(parsed, outer);
  if (!parsed.is_editable(inner) || (!prefix.empty() && needed == Precedence::Postfix)) return {};
  Edits edits = keep_only(parsed.range(outer), parsed.range(inner));
  edits.front().text = prefix;
  if (precedence_of(parsed.tree(), inner) < needed) {
    edits.front().text += "(";
    edits.back().text = ")";
  }
  return edits;
}

std::optional<Edits> tidy_expression(const ParsedCase& parsed, ExprId id) {
  const Tree& tree = parsed.tree();
  const Expr& expr = tree[id];
  if (expr.operands.empty()) return {};
  const ExprId first = without_implicit(tree, expr.operands[0]);
  const ExprId bare = as_written(tree, first);
  if (expr.kind == ExprKind::Paren) {
    const bool needless = precedence_of(tree, first) >= precedence_needed(parsed, id) &&
                          !clarifies(parsed, id, tree[first]);
    if (tree[first].kind == ExprKind::Paren || (needless && !expr.place.in_macro))
      return erase_ends(expr.place.range);
    return {};
  }
  if (changes_nothing(parsed, id)) return unwrap(parsed, id, bare);
  if (expr.kind == ExprKind::Index && tree.type_of(first).kind != TypeKind::Numeric &&
      parsed.text(expr.operands[1]) == "0") {
    return unwrap(parsed, id, first, "*");
  }
  if (tree[bare].kind != ExprKind::Unary || tree[bare].op != Operator::AddressOf) return {};
  if (expr.kind == ExprKind::Unary && expr.op == Operator::Dereference)
    return unwrap(parsed, id, tree[bare].operands[0]);
  if (expr.kind != ExprKind::Member) return {};
  Edits edits = keep_only({expr.place.range.begin, expr.name_range.begin},
                          parsed.range(tree[bare].operands[0]));
  edits.back().text = ".";
  return edits;
}

bool declares_twice(const ParsedCase& parsed, const Stmt& inner, const Stmt& outer) {
  std::vector<std::string_view> names;
  for (const Stmt* block : {&inner, &outer}) {
    for (const StmtId child : block->children) {
      for (const DeclId decl : parsed[child].decls) names.push_back(parsed[decl].name);
    }
  }
  std::ranges::sort(names);
  return std::ranges::adjacent_find(names) != names.end();
}

bool has_needless_braces(const ParsedCase& parsed, StmtId id) {
  const Stmt& block = parsed[id];
  if (block.kind != StmtKind::Block || parsed.parent(id) == StmtId::None) return false;
  const Stmt& above = parsed[parsed.parent(id)];
  if (above.kind == StmtKind::Block) return !declares_twice(parsed, block, above);
  if (block.children.size() != 1 || above.kind == StmtKind::Switch) return false;
  const bool would_take_else =
      above.otherwise != StmtId::None && contains_kind(parsed.tree(), id, StmtKind::If);
  return parsed[block.children[0]].kind != StmtKind::Declaration && !would_take_else;
}

// `int a; a = 1;` becomes `int a = 1;`.
void join_assignments(const ParsedCase& parsed, const Stmt& block, Changes& changes) {
  for (size_t index = 0; index + 1 < block.children.size(); ++index) {
    const Stmt& first = parsed[block.children[index]];
    const Stmt& second = parsed[block.children[index + 1]];
    if (first.decls.empty() || second.kind != StmtKind::Expression) continue;
    const Expr& store = parsed[second.expr];
    const DeclId variable = first.decls.back();
    if (store.kind == ExprKind::Assign && store.op == Operator::None &&
        parsed[variable].initializer == ExprId::None &&
        parsed[store.operands[0]].decl == variable) {
      changes.push_back(
          {{{{parsed.range(variable).end, parsed.range(store.operands[0]).end}, ""}}});
    }
  }
}

// One spelling for each whole number and each swizzle.
void respell_lanes(const ParsedCase& parsed, ExprId id, Changes& changes) {
  const Expr& expr = parsed[id];
  const Type& type = parsed.tree().type_of(id);
  Edit edit;
  if (expr.kind == ExprKind::Swizzle && parsed.text(expr.name_range).starts_with('s')) {
    const Type& base = parsed.tree().type_of(expr.operands[0]);
    if (base.is_vector()) edit = {expr.name_range, spell_swizzle(expr.lanes, base.numeric.width)};
  } else if (expr.kind == ExprKind::Literal && is_integer(type.numeric.scalar) &&
             parsed.token_after(expr.place.range.begin).kind == TokenKind::Number) {
    const bool needs_type = expr.bits > INT32_MAX || !takes_any_number(parsed, id);
    edit = {expr.place.range,
            spell_lane(needs_type ? type.numeric.scalar : Scalar::Int, expr.bits)};
  }
  if (edit.text != parsed.text(edit.range)) changes.push_back({.edits = {edit}, .bonus = 0.25});
}

void respell_keywords(const ParsedCase& parsed, Changes& changes) {
  for (const Token& token : parsed.tokens()) {
    for (const std::string_view word :
         {"__kernel", "__global", "__local", "__constant", "__write_only"}) {
      if (token.text == word)
        changes.push_back(
            {.edits = {{range_of(token), std::string(word.substr(2))}}, .bonus = 0.25});
    }
  }
  for (const Mention& mention : parsed.tree().mentions) {
    if (mention.type == TypeId::None) continue;  // a designator's field
    const Type& type = parsed[mention.type];
    if (type.kind == TypeKind::Numeric && parsed.text(mention.range).starts_with("unsigned")) {
      changes.push_back({.edits = {{mention.range, name_of(type.numeric)}}, .bonus = 0.25});
    }
  }
}

}  // namespace

Changes tidy(const ParsedCase& parsed) {
  Changes changes;
  for (const ExprId id : parsed.expressions()) {
    if (auto edits = tidy_expression(parsed, id)) changes.push_back({std::move(*edits)});
    respell_lanes(parsed, id, changes);
  }
  for (const StmtId id : parsed.statements()) {
    if (has_needless_braces(parsed, id)) changes.push_back({erase_ends(parsed.range(id))});
    join_assignments(parsed, parsed[id], changes);
  }
  respell_keywords(parsed, changes);
  return changes;
}

}  // namespace clhunt::reducer
