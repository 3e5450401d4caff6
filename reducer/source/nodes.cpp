#include "reducer/source/nodes.hpp"

#include <algorithm>

namespace clhunt::reducer {
namespace {

// The l-value of which `id` is a part, or None.
ExprId enclosing_object(const Tree& tree, ExprId id) {
  const Expr& expr = tree[id];
  if (expr.operands.empty()) return ExprId::None;
  const ExprId base = expr.operands.front();
  const bool through_pointer = tree.type_of(base).kind == TypeKind::Pointer;
  switch (expr.kind) {
    case ExprKind::Paren: return base;
    case ExprKind::Member:
    case ExprKind::Swizzle: return through_pointer ? ExprId::None : base;
    case ExprKind::Index:
      if (!through_pointer) return base;
      if (tree[base].kind == ExprKind::Cast && tree[base].cast == CastKind::Decay) {
        return tree[base].operands.front();
      }
      return ExprId::None;
    default: return ExprId::None;
  }
}

void collect_jumps(const Tree& tree, StmtId id, bool breaks, bool continues,
                   std::vector<StmtId>& jumps) {
  const Stmt& statement = tree[id];
  if (is_loop(statement)) return;
  if ((breaks && statement.kind == StmtKind::Break) ||
      (continues && statement.kind == StmtKind::Continue)) {
    jumps.push_back(id);
  }
  for (const StmtId child : children_of(statement)) {
    collect_jumps(tree, child, breaks && statement.kind != StmtKind::Switch, continues, jumps);
  }
}

}  // namespace

std::vector<StmtId> children_of(const Stmt& statement) {
  std::vector<StmtId> children = statement.children;
  for (const StmtId child : {statement.init, statement.body, statement.otherwise}) {
    if (child != StmtId::None) children.push_back(child);
  }
  return children;
}

void walk(const Tree& tree, ExprId id, const std::function<void(ExprId)>& visit) {
  if (id == ExprId::None) return;
  visit(id);
  for (const ExprId operand : tree[id].operands) walk(tree, operand, visit);
  walk_expressions(tree, tree[id].body, visit);
}

void walk(const Tree& tree, StmtId id, const std::function<void(StmtId)>& visit) {
  if (id == StmtId::None) return;
  visit(id);
  for (const StmtId child : children_of(tree[id])) walk(tree, child, visit);
}

void walk_expressions(const Tree& tree, StmtId id, const std::function<void(ExprId)>& visit) {
  walk(tree, id, [&](StmtId inner) {
    for (const DeclId decl : tree[inner].decls) walk(tree, tree[decl].initializer, visit);
    walk(tree, tree[inner].expr, visit);
    walk(tree, tree[inner].step, visit);
  });
}

bool is_store(const Expr& expr) {
  return expr.kind == ExprKind::Assign ||
         (expr.kind == ExprKind::Unary && expr.op >= Operator::PreIncrement &&
          expr.op <= Operator::PostDecrement);
}

bool is_effectful_builtin(const Tree& tree, const Expr& expr) {
  if (expr.kind != ExprKind::BuiltinCall || expr.text.starts_with("vload")) return false;
  if (tree[expr.type].kind == TypeKind::Void || expr.text.starts_with("work_group_") ||
      expr.text.starts_with("sub_group_")) {
    return true;
  }
  return std::ranges::any_of(expr.operands,
                             [&](ExprId id) { return tree.type_of(id).kind == TypeKind::Pointer; });
}

bool has_effects(const Tree& tree, ExprId id) {
  const Expr& expr = tree[id];
  return is_store(expr) || is_effectful_builtin(tree, expr) || expr.kind == ExprKind::Call ||
         expr.kind == ExprKind::Unsupported || expr.kind == ExprKind::Statements ||
         std::ranges::any_of(expr.operands, [&](ExprId inner) { return has_effects(tree, inner); });
}

DeclId root_variable(const Tree& tree, ExprId id) {
  while (id != ExprId::None && tree[id].kind != ExprKind::Name) id = enclosing_object(tree, id);
  return id == ExprId::None ? DeclId::None : tree[id].decl;
}

ExprId whole_access(const ParsedCase& parsed, ExprId id) {
  while (true) {
    const ExprId above = parsed.written_parent(id);
    if (above == ExprId::None || enclosing_object(parsed.tree(), above) != id) return id;
    id = above;
  }
}

ExprId store_through(const ParsedCase& parsed, ExprId name) {
  const ExprId access = whole_access(parsed, name);
  const ExprId above = parsed.parent(access);
  const bool stored =
      above != ExprId::None && is_store(parsed[above]) && parsed[above].operands[0] == access;
  return stored ? above : ExprId::None;
}

bool is_only_read(const ParsedCase& parsed, DeclId variable) {
  return std::ranges::all_of(parsed.uses(variable), [&](ExprId use) {
    return parsed.reader(whole_access(parsed, use)) != ExprId::None;
  });
}

ExprId without_implicit(const Tree& tree, ExprId id) {
  while (tree[id].kind == ExprKind::Cast && tree[id].is_implicit) id = tree[id].operands.front();
  return id;
}

std::vector<StmtId> jumps_out_of(const Tree& tree, StmtId id) {
  std::vector<StmtId> jumps;
  collect_jumps(tree, tree[id].body, true, is_loop(tree[id]), jumps);
  return jumps;
}

bool contains_kind(const Tree& tree, StmtId id, StmtKind kind) {
  bool found = false;
  walk(tree, id, [&](StmtId inner) { found = found || tree[inner].kind == kind; });
  return found;
}

bool is_final_return(const ParsedCase& parsed, StmtId id) {
  return parsed[id].kind == StmtKind::Return && parsed[id].expr != ExprId::None &&
         parsed.parent(parsed.parent(id)) == StmtId::None &&
         parsed[parsed.parent(id)].children.back() == id;
}

bool is_in_block(const ParsedCase& parsed, StmtId id) {
  const StmtId above = parsed.parent(id);
  return above != StmtId::None && parsed[above].kind == StmtKind::Block;
}

std::vector<Range> top_level_items(const ParsedCase& parsed) {
  std::vector<uint32_t> body_ends;
  for (const DeclId id : parsed.tree().top_level) {
    if (parsed[id].body != StmtId::None) body_ends.push_back(parsed.range(parsed[id].body).end);
  }
  const std::vector<Token>& tokens = parsed.tokens();
  std::vector<Range> items;
  size_t first = 0;
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index].in_directive) {
      if (first == index) ++first;
      continue;
    }
    index = std::max(index, parsed.partner(index));
    const uint32_t end = range_of(tokens[index]).end;
    if (tokens[index].text == ";" || std::ranges::binary_search(body_ends, end)) {
      items.push_back({range_of(tokens[first]).begin, end});
      first = index + 1;
    }
  }
  return items;
}

std::vector<DeclId> declarations_of(const ParsedCase& parsed, DeclId function) {
  std::vector<DeclId> found;
  for (const DeclId id : parsed.tree().top_level) {
    if (id == function || parsed[id].definition == function) found.push_back(id);
  }
  return found;
}

Range parameters_end(const ParsedCase& parsed, DeclId function) {
  const size_t opening = parsed.token_index(parsed[function].name_range.end);
  if (opening == parsed.tokens().size()) return {};
  return range_of(parsed.tokens()[parsed.partner(opening)]);
}

}  // namespace clhunt::reducer
