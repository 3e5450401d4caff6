#include "reducer/rewrites/preconditions.hpp"

#include <algorithm>

#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

bool has_outer_case(const Tree& tree, StmtId id) {
  const StmtKind kind = tree[id].kind;
  if (kind == StmtKind::Switch) return false;
  return kind == StmtKind::Case || kind == StmtKind::Default ||
         std::ranges::any_of(children_of(tree[id]),
                             [&](StmtId child) { return has_outer_case(tree, child); });
}

// The operands from which an expression takes its type.
std::vector<ExprId> typing_operands(const Tree& tree, const Expr& expr) {
  std::vector<ExprId> operands = expr.operands;
  if (expr.kind == ExprKind::Assign) operands.resize(1);
  // A scalar beside a vector takes the vector's type, and an index leaves a pointer's as it is.
  const auto decides = [&](ExprId id) {
    const Type& type = tree.type_of(without_implicit(tree, id));
    return type.is_vector() || type.kind == TypeKind::Pointer || type.kind == TypeKind::Array;
  };
  const bool is_arithmetic = expr.kind == ExprKind::Binary && expr.op != Operator::Comma;
  if ((is_arithmetic || expr.kind == ExprKind::Index || expr.kind == ExprKind::BuiltinCall) &&
      std::ranges::any_of(operands, decides))
    std::erase_if(operands, [&](ExprId id) { return !decides(id); });
  return operands;
}

}  // namespace

bool escapes(const ParsedCase& parsed, DeclId variable) {
  return std::ranges::any_of(parsed.uses(variable), [&](ExprId use) {
    return parsed.reader(whole_access(parsed, use)) == ExprId::None &&
           store_through(parsed, use) == ExprId::None;
  });
}

bool is_repeatable(const ParsedCase& parsed, ExprId id) {
  bool is_volatile = false;
  walk(parsed.tree(), id, [&](ExprId inner) {
    is_volatile = is_volatile || parsed.tree().type_of(inner).is_volatile;
  });
  return !is_volatile && !has_effects(parsed.tree(), id);
}

bool is_copyable(const ParsedCase& parsed, StmtId id) {
  bool has_static = false;
  walk(parsed.tree(), id, [&](StmtId inner) {
    for (const DeclId decl : parsed[inner].decls)
      has_static = has_static || parsed[decl].has_program_lifetime;
  });
  return !has_static && !has_hidden_paths(parsed, id);
}

std::vector<StmtId> jumps_leaving(const ParsedCase& parsed, StmtId id) {
  const Stmt& statement = parsed[id];
  if (statement.kind == StmtKind::Return || statement.kind == StmtKind::Goto ||
      statement.kind == StmtKind::Break || statement.kind == StmtKind::Continue)
    return {id};
  std::vector<StmtId> jumps;
  for (const StmtId child : children_of(statement)) {
    for (const StmtId jump : jumps_leaving(parsed, child)) {
      const StmtKind kind = parsed[jump].kind;
      const bool ends_here =
          (kind == StmtKind::Break && (is_loop(statement) || statement.kind == StmtKind::Switch)) ||
          (kind == StmtKind::Continue && is_loop(statement));
      if (!ends_here) jumps.push_back(jump);
    }
  }
  return jumps;
}

bool has_hidden_paths(const ParsedCase& parsed, StmtId id) {
  const Tree& tree = parsed.tree();
  bool found = has_outer_case(tree, id) || contains_kind(tree, id, StmtKind::Label) ||
               contains_kind(tree, id, StmtKind::Unsupported);
  walk_expressions(tree, id, [&](ExprId inner) {
    found = found || tree[inner].kind == ExprKind::Statements ||
            tree[inner].kind == ExprKind::Unsupported;
  });
  return found;
}

bool runs_straight(const ParsedCase& parsed, StmtId id) {
  return jumps_leaving(parsed, id).empty() && !has_hidden_paths(parsed, id);
}

bool is_constant_expression(const Tree& tree, ExprId id) {
  const Expr& expr = tree[id];
  switch (expr.kind) {
    case ExprKind::Layout: return true;
    case ExprKind::Name: return tree[expr.decl].kind == DeclKind::Enumerator;
    case ExprKind::BuiltinCall: return expr.text.starts_with("__builtin_") && expr.place.in_macro;
    case ExprKind::Call:
    case ExprKind::CompoundLiteral:
    case ExprKind::Statements:
    case ExprKind::Unsupported: return false;
    default:
      return std::ranges::all_of(expr.operands,
                                 [&](ExprId inner) { return is_constant_expression(tree, inner); });
  }
}

bool is_run_time_code(const ParsedCase& parsed, ExprId id) {
  const StmtId statement = parsed.statement_of(id);
  if (statement == StmtId::None || parsed[statement].kind == StmtKind::Case) return false;
  while (parsed.parent(id) != ExprId::None) {
    id = parsed.parent(id);
    if (parsed[id].kind == ExprKind::Layout) return false;
  }
  return std::ranges::none_of(parsed[statement].decls, [&](DeclId decl) {
    return parsed[decl].initializer == id && parsed[decl].has_program_lifetime;
  });
}

bool mentions(const ParsedCase& parsed, Range text, std::string_view word) {
  return std::ranges::count(parsed.tokens_in(text), word, &Token::text) != 0;
}

std::string space_prefix(AddressSpace space) {
  switch (space) {
    case AddressSpace::Global: return "global ";
    case AddressSpace::Local: return "local ";
    case AddressSpace::Constant: return "constant ";
    default: return "";
  }
}

Range specifiers_of(const ParsedCase& parsed, DeclId id) {
  const Decl& decl = parsed[id];
  if (decl.place.in_macro && !decl.place.range.contains(decl.name_range)) return decl.place.range;
  // In `int a = N, b` only the part before the first name belongs to both.
  const StmtId statement = parsed.statement_of(id);
  const Decl& first = statement == StmtId::None ? decl : parsed[parsed[statement].decls.front()];
  const Range before = {decl.place.range.begin,
                        (first.kind == decl.kind ? first : decl).name_range.begin};
  return before.empty() ? decl.place.range : before;
}

Range extents_of(const ParsedCase& parsed, DeclId id) {
  Range extents = {parsed[id].name_range.end, parsed[id].name_range.end};
  for (size_t at = parsed.token_index(extents.end);
       at < parsed.tokens().size() && parsed.tokens()[at].text == "[" && parsed.partner(at) > at;
       at = parsed.partner(at) + 1)
    extents.end = range_of(parsed.tokens()[parsed.partner(at)]).end;
  return extents;
}

Settings behind_type(const ParsedCase& parsed, const Macros& macros, DeclId id,
                     uint32_t seen_from) {
  Settings settings = macros.behind(specifiers_of(parsed, id));
  return settings += macros.enabling(parsed[id].name_range.begin, seen_from);
}

Settings behind_type(const ParsedCase& parsed, const Macros& macros, ExprId id) {
  const Expr& expr = parsed[without_implicit(parsed.tree(), id)];
  const Range text = expr.place.range;
  Settings settings = macros.behind(expr.place.in_macro ? text : expr.name_range);
  if (expr.decl != DeclId::None) settings += behind_type(parsed, macros, expr.decl, text.begin);
  const bool names_its_type = expr.kind == ExprKind::Cast || expr.kind == ExprKind::VectorLiteral ||
                              expr.kind == ExprKind::Call;
  if (expr.kind == ExprKind::Name || expr.kind == ExprKind::CompoundLiteral)
    settings += macros.behind(text);
  if (names_its_type) return settings;
  for (const ExprId operand : typing_operands(parsed.tree(), expr))
    settings += behind_type(parsed, macros, operand);
  return settings;
}

std::string operand_text(const ParsedCase& parsed, const Macros& macros, ExprId id) {
  const ExprId written = without_implicit(parsed.tree(), id);
  if (parsed[written].place.in_macro && !macros.behind(parsed.range(written)).empty())
    return '(' + parsed.text(written) + ')';
  return text_at(parsed, id, Precedence::Postfix);
}

}  // namespace clhunt::reducer
