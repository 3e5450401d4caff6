#include "reducer/source/inlining.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

// `id` with a cast if it is converted where it stands, so that it can stand anywhere.
std::string converted_text(const ParsedCase& parsed, ExprId id, const std::string& text,
                           Precedence needed) {
  const Tree& tree = parsed.tree();
  const ExprId inner = without_implicit(tree, id);
  const Type& type = tree.type_of(id);
  const bool converts = is_number(type) && (type.numeric != tree.type_of(inner).numeric ||
                                            type.kind != tree.type_of(inner).kind);
  const bool bracket = precedence_of(tree, inner) < (converts ? Precedence::Prefix : needed);
  std::string result = bracket ? "(" + text + ")" : text;
  if (!converts) return result;
  result = fmt::format("({}){}", type.spelling, result);
  return needed == Precedence::Postfix ? "(" + result + ")" : result;
}

std::string edited_text(const ParsedCase& parsed, const Edits& edits, Range range) {
  return apply_edits(parsed.test().source, edits, range);
}

// For a callee that only returns an expression of its parameters.
std::optional<Edits> substitute(const ParsedCase& parsed, ExprId call) {
  const Tree& tree = parsed.tree();
  const Decl& callee = tree[tree[call].decl];
  const std::vector<StmtId>& body = tree[callee.body].children;
  if (body.size() != 1 || !is_final_return(parsed, body[0])) return {};
  const ExprId result = tree[body[0]].expr;
  if (has_effects(tree, result) || !parsed.is_editable(without_implicit(tree, result))) return {};
  Edits edits;
  for (size_t index = 0; index < callee.members.size(); ++index) {
    const ExprId argument = tree[call].operands[index];
    if (has_effects(tree, argument) || !is_only_read(parsed, callee.members[index])) return {};
    for (const ExprId use : parsed.uses(callee.members[index])) {
      if (!parsed.is_editable(use)) return {};
      const Precedence needed =
          parsed[use].place.in_macro ? Precedence::Postfix : precedence_needed(parsed, use);
      edits.push_back(
          {parsed.range(use), converted_text(parsed, argument, parsed.text(argument), needed)});
    }
  }
  const std::string text = edited_text(parsed, edits, parsed.range(result));
  return Edits{
      {parsed.range(call), converted_text(parsed, result, text, precedence_needed(parsed, call))}};
}

bool runs_once_with_statement(const ParsedCase& parsed, ExprId call) {
  const StmtId statement = parsed.statement_of(call);
  if (statement == StmtId::None || parsed[statement].place.inexact || is_loop(parsed[statement]) ||
      parsed[statement].decls.size() > 1) {
    return false;
  }
  if (parsed[parsed.parent(statement)].init == statement) return false;
  for (ExprId id = call; parsed.parent(id) != ExprId::None; id = parsed.parent(id)) {
    const Expr& above = parsed[parsed.parent(id)];
    const bool chooses = above.kind == ExprKind::Conditional || above.kind == ExprKind::Layout ||
                         (above.kind == ExprKind::Binary && above.op >= Operator::LogicalAnd);
    if (chooses && above.operands.front() != id) return false;
  }
  return true;
}

// Copies the callee's body ahead of the calling statement.
class Hoister {
 public:
  Hoister(const ParsedCase& parsed, ExprId call)
      : parsed_(parsed), tree_(parsed.tree()), call_(call), callee_(tree_[tree_[call].decl]) {}

  std::optional<Edits> run() {
    if (!runs_once_with_statement(parsed_, call_) || !rename_locals()) return {};
    std::string text;
    for (size_t index = 0; index < callee_.members.size(); ++index) {
      const Decl& parameter = tree_[callee_.members[index]];
      text +=
          fmt::format("{} = {};\n", spell_declaration(tree_, parameter.type, fresh(parameter.name)),
                      parsed_.text(tree_[call_].operands[index]));
    }
    const std::string value = copy_body(text);
    const StmtId statement = parsed_.statement_of(call_);
    const Range whole = parsed_.range(statement);
    const bool is_whole =
        tree_[statement].kind == StmtKind::Expression && tree_[statement].expr == call_;
    if (!is_whole) {
      text += edited_text(parsed_, {{parsed_.range(call_), value}}, whole);
    } else if (value_has_effects_) {
      text += value + ";";
    }
    return Edits{{whole, is_in_block(parsed_, statement) ? text : "{\n" + text + "\n}"}};
  }

 private:
  // Distinct for each call, since all calls may be inlined at once.
  std::string fresh(std::string_view name) const {
    const std::vector<ExprId>& calls = parsed_.uses(tree_[call_].decl);
    const auto number = std::ranges::find(calls, call_) - calls.begin() + 1;
    return unused_name(parsed_, fmt::format("{}{}_{}", callee_.name, number, name));
  }

  bool rename_locals() {
    std::vector<DeclId> locals = callee_.members;
    walk(tree_, callee_.body, [&](StmtId id) {
      locals.insert(locals.end(), tree_[id].decls.begin(), tree_[id].decls.end());
    });
    for (const DeclId id : locals) {
      const Decl& local = tree_[id];
      if (local.kind != DeclKind::Variable && local.kind != DeclKind::Parameter) continue;
      edits_.push_back({local.name_range, fresh(local.name)});
      for (const ExprId use : parsed_.uses(id)) {
        if (parsed_.text(use) != local.name) return false;
        edits_.push_back({parsed_.range(use), fresh(local.name)});
      }
    }
    return true;
  }

  // Appends the statements, and gives the expression that stands for the result.
  std::string copy_body(std::string& text) {
    std::vector<StmtId> returns;
    walk(tree_, callee_.body, [&](StmtId id) {
      if (tree_[id].kind == StmtKind::Return) returns.push_back(id);
    });
    Range inside = parsed_.range(callee_.body);
    inside = {inside.begin + 1, inside.end - 1};
    if (returns.size() == 1 && is_final_return(parsed_, returns[0])) {
      const ExprId result = tree_[returns[0]].expr;
      value_has_effects_ = has_effects(tree_, result);
      text += edited_text(parsed_, edits_, {inside.begin, parsed_.range(returns[0]).begin});
      return converted_text(parsed_, result, edited_text(parsed_, edits_, parsed_.range(result)),
                            precedence_needed(parsed_, call_));
    }
    std::string result = fresh("result");
    const std::string label = fresh("done");
    if (tree_[callee_.type].kind != TypeKind::Void) {
      text += spell_declaration(tree_, callee_.type, result) + ";\n";
    }
    Edits edits = edits_;
    for (const StmtId id : returns) {
      const ExprId value = tree_[id].expr;
      const std::string store =
          value == ExprId::None ? ""
                                : fmt::format("{} = {}; ", result,
                                              edited_text(parsed_, edits_, parsed_.range(value)));
      edits.push_back({parsed_.range(id), fmt::format("{{ {}goto {}; }}", store, label)});
    }
    const std::string body = edited_text(parsed_, edits, inside);
    text += returns.empty() ? body : fmt::format("{{{}}}\n{}:;\n", body, label);
    return result;
  }

  const ParsedCase& parsed_;
  const Tree& tree_;
  ExprId call_;
  const Decl& callee_;
  Edits edits_;  // of the callee's text
  bool value_has_effects_ = false;
};

}  // namespace

std::optional<Edits> inline_call(const ParsedCase& parsed, ExprId call) {
  const Decl& callee = parsed[parsed[call].decl];
  if (callee.body == StmtId::None || parsed[callee.body].place.in_macro ||
      !parsed.is_editable(call) || parsed[call].place.in_macro ||
      callee.members.size() != parsed[call].operands.size()) {
    return {};
  }
  if (auto edits = substitute(parsed, call)) return edits;
  return Hoister(parsed, call).run();
}

Edits erase_function(const ParsedCase& parsed, DeclId function) {
  Edits edits;
  const std::vector<Range> items = top_level_items(parsed);
  for (const DeclId id : declarations_of(parsed, function)) {
    const auto item = std::ranges::upper_bound(items, parsed[id].name_range.begin, {}, &Range::end);
    if (item != items.end()) edits.push_back({*item, ""});
  }
  return edits;
}

}  // namespace clhunt::reducer
