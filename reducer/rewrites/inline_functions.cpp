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
void lay_out_statements(const ParsedCase& program, Edit& edit) {
  if (edit.text.find(';') == std::string::npos) return;
  const std::string indent = indent_at(program, edit.range.begin);
  std::string text;
  for (const char c : lay_out(edit.text)) text += c == '\n' ? "\n" + indent : std::string(1, c);
  edit.text = text.substr(0, text.size() - indent.size() - 1);
}

// The names that a function takes from the file around it.
Settings outer_names_of(const ParsedCase& program, DeclId function) {
  Settings names;
  for (const Token& token : program.tokens_in(program.range(function))) {
    if (token.kind == TokenKind::Identifier && program.token_before(token.offset).text != ".")
      names.emplace(token.text);
  }
  for (const Decl& decl : program.tree().decls) {
    if (decl.parent == function) names.erase(decl.name);
  }
  walk_expressions(program.tree(), program[function].body, [&](ExprId id) {
    const Expr& expr = program[id];
    if (expr.kind == ExprKind::BuiltinCall) names.insert(expr.text);
    if ((expr.kind == ExprKind::Name || expr.kind == ExprKind::Call) &&
        program[expr.decl].parent != function)
      names.insert(program[expr.decl].name);
  });
  return names;
}

bool means_the_same_at(const ParsedCase& program, const Macros& macros, DeclId function,
                       ExprId call) {
  const Settings names = outer_names_of(program, function);
  const Range caller = program.range(program.function_of(program.statement_of(call)));
  const bool is_shadowed = std::ranges::any_of(program.tree().decls, [&](const Decl& decl) {
    return decl.kind != DeclKind::Function && caller.contains(decl.name_range) &&
           names.contains(decl.name);
  });
  const uint32_t here = program.range(call).begin;
  const uint32_t there = program.range(function).begin;
  const auto changes_meaning = [&](const testcase::Directive& directive) {
    return directive.name == "undef" ||
           directive.operand.find("FP_CONTRACT") != std::string_view::npos ||
           (directive.name == "define" &&
            names.contains(program.token_after(directive.end - directive.operand.size()).text));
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
bool keeps_the_order(const ParsedCase& program, ExprId call) {
  const Tree& tree = program.tree();
  ExprId root = call;
  bool is_alone = true;
  for (; program.parent(root) != ExprId::None; root = program.parent(root)) {
    for (const ExprId sibling : tree[program.parent(root)].operands)
      is_alone = is_alone && (sibling == root || !has_effects(tree, sibling));
  }
  const std::vector<StmtId>& body = tree[tree[tree[call].decl].body].children;
  const ExprId result = !body.empty() && is_final_return(program, body.back())
                            ? tree[body.back()].expr
                            : ExprId::None;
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

bool may_inline(const ParsedCase& program, const Macros& macros, DeclId function, ExprId call) {
  const StmtId statement = program.statement_of(call);
  const auto is_plain_argument = [&](ExprId argument) {
    return keeps_its_pointee(program.tree(), argument) &&
           (has_effects(program.tree(), argument) || is_repeatable(program, argument));
  };
  return statement != StmtId::None && program.function_of(statement) != DeclId::None &&
         means_the_same_at(program, macros, function, call) && keeps_the_order(program, call) &&
         std::ranges::all_of(program[call].operands, is_plain_argument);
}

}  // namespace

Rewrites inline_functions(const ParsedCase& program, const Macros& macros) {
  Rewrites rewrites;
  for (const DeclId function : program.declarations(DeclKind::Function)) {
    const Decl& callee = program[function];
    if (callee.is_kernel || callee.body == StmtId::None || !is_copyable(program, callee.body))
      continue;
    Rewrite rewrite{"inline " + callee.name};
    rewrite.relies_on = macros.behind(program.range(function));
    for (const ExprId call : program.uses(function)) {
      if (!may_inline(program, macros, function, call)) continue;
      for (Edit& edit : inline_call(program, call).value_or(Edits{})) {
        rewrite.relies_on += macros.shaping(edit.range);
        rewrite.relies_on += macros.enabling(callee.name_range.begin, edit.range.begin);
        for (const ExprId argument : program[call].operands)
          rewrite.relies_on += behind_type(program, macros, argument);
        lay_out_statements(program, edit);
        rewrite.edits.push_back(std::move(edit));
      }
    }
    if (!rewrite.edits.empty() && macros.is_self_contained(program.range(function)))
      rewrites.push_back(std::move(rewrite));
  }
  return rewrites;
}

}  // namespace clhunt::reducer
