// Inlines a helper function at each of its calls. Its text must mean the same in the caller, and
// running it ahead of the calling statement must be an order that C allows.

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/inlining.hpp"
#include "reducer/source/layout.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

// Statements that were put together from pieces need laying out.
void lay_out_statements(const ParsedCase& parsed, Edit& edit) {
  if (edit.text.find(';') == std::string::npos) return;
  const std::string indent = indent_at(parsed, edit.range.begin);
  std::string text;
  for (const char c : lay_out(edit.text)) text += c == '\n' ? "\n" + indent : std::string(1, c);
  edit.text = text.substr(0, text.size() - indent.size() - 1);
}

// The names that a function takes from the file around it.
Settings outer_names_of(const ParsedCase& parsed, DeclId function) {
  Settings names;
  for (const Token& token : parsed.tokens_in(parsed.range(function))) {
    if (token.kind == TokenKind::Identifier && parsed.token_before(token.offset).text != ".")
      names.emplace(token.text);
  }
  for (const Decl& decl : parsed.tree().decls) {
    if (decl.parent == function) names.erase(decl.name);
  }
  walk_expressions(parsed.tree(), parsed[function].body, [&](ExprId id) {
    const Expr& expr = parsed[id];
    if (expr.kind == ExprKind::BuiltinCall) names.insert(expr.text);
    if ((expr.kind == ExprKind::Name || expr.kind == ExprKind::Call) &&
        parsed[expr.decl].parent != function)
      names.insert(parsed[expr.decl].name);
  });
  return names;
}

bool means_the_same_at(const ParsedCase& parsed, const Macros& macros, DeclId function,
                       ExprId call) {
  const Settings names = outer_names_of(parsed, function);
  const Range caller = parsed.range(parsed.function_of(parsed.statement_of(call)));
  const bool is_shadowed = std::ranges::any_of(parsed.tree().decls, [&](const Decl& decl) {
    return decl.kind != DeclKind::Function && caller.contains(decl.name_range) &&
           names.contains(decl.name);
  });
  const uint32_t here = parsed.range(call).begin;
  const uint32_t there = parsed.range(function).begin;
  const auto changes_meaning = [&](const testcase::Directive& directive) {
    return directive.name == "undef" ||
           directive.operand.find("FP_CONTRACT") != std::string_view::npos ||
           (directive.name == "define" &&
            names.contains(parsed.token_after(directive.end - directive.operand.size()).text));
  };
  return !is_shadowed &&
         std::ranges::none_of(macros.directives_in({std::min(here, there), std::max(here, there)}),
                              changes_meaning);
}

// The text of a pointer takes the place of its converted value, so it must not have been converted.
bool keeps_its_pointee(const Tree& tree, ExprId id) {
  const Type& after = tree.type_of(id);
  const Type& before = tree.type_of(without_implicit(tree, id));
  return after.kind != TypeKind::Pointer ||
         (before.element != TypeId::None &&
          tree[before.element].spelling == tree[after.element].spelling);
}

// The last `return` is evaluated in the call's place, after the rest of the body.
bool keeps_the_order(const ParsedCase& parsed, ExprId call) {
  const Tree& tree = parsed.tree();
  ExprId root = call;
  bool is_alone = true;
  for (; parsed.parent(root) != ExprId::None; root = parsed.parent(root)) {
    for (const ExprId sibling : tree[parsed.parent(root)].operands)
      is_alone = is_alone && (sibling == root || !has_effects(tree, sibling));
  }
  const std::vector<StmtId>& body = tree[tree[tree[call].decl].body].children;
  const ExprId result =
      !body.empty() && is_final_return(parsed, body.back()) ? tree[body.back()].expr : ExprId::None;
  if (result == ExprId::None) return true;
  const bool only_returns_parameters = body.size() == 1 && [&] {
    bool reads_memory = false;
    walk(tree, result, [&](ExprId id) {
      reads_memory = reads_memory || tree.type_of(id).kind == TypeKind::Pointer;
    });
    return !reads_memory;
  }();
  if (has_effects(tree, result))
    return without_implicit(tree, root) == call && keeps_its_pointee(tree, result);
  return (is_alone || only_returns_parameters) && keeps_its_pointee(tree, result);
}

bool may_inline(const ParsedCase& parsed, const Macros& macros, DeclId function, ExprId call) {
  const StmtId statement = parsed.statement_of(call);
  const auto is_plain_argument = [&](ExprId argument) {
    return keeps_its_pointee(parsed.tree(), argument) &&
           (has_effects(parsed.tree(), argument) || is_repeatable(parsed, argument));
  };
  return statement != StmtId::None && parsed.function_of(statement) != DeclId::None &&
         means_the_same_at(parsed, macros, function, call) && keeps_the_order(parsed, call) &&
         std::ranges::all_of(parsed[call].operands, is_plain_argument);
}

}  // namespace

Rewrites inline_functions(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const DeclId function : parsed.declarations(DeclKind::Function)) {
    const Decl& callee = parsed[function];
    if (callee.is_kernel || callee.body == StmtId::None || !is_copyable(parsed, callee.body))
      continue;
    Rewrite rewrite{.description = "inline " + callee.name,
                    .family = "inline functions",
                    .anchor = callee.name_range.begin,
                    .copied = parsed.range(function)};
    rewrite.relies_on = macros.behind(parsed.range(function));
    for (const ExprId call : parsed.uses(function)) {
      if (!may_inline(parsed, macros, function, call)) continue;
      for (Edit& edit : inline_call(parsed, call).value_or(Edits{})) {
        rewrite.relies_on += macros.shaping(edit.range);
        rewrite.relies_on += macros.enabling(callee.name_range.begin, edit.range.begin);
        for (const ExprId argument : parsed[call].operands)
          rewrite.relies_on += behind_type(parsed, macros, argument);
        lay_out_statements(parsed, edit);
        rewrite.edits.push_back(std::move(edit));
      }
    }
    if (!rewrite.edits.empty() && macros.is_self_contained(parsed.range(function)))
      rewrites.push_back(std::move(rewrite));
  }
  return rewrites;
}

}  // namespace clhunt::reducer
