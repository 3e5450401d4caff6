#include "reducer/source/inlining.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

// `id` with a cast if it is converted where it stands, so that it can stand anywhere.
std::string converted_text(const ParsedCase& program, ExprId id, const std::string& text,
                           Precedence needed) {
  const Tree& tree = program.tree();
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

std::string edited_text(const ParsedCase& program, const Edits& edits, Range range) {
  return apply_edits(program.test().source, edits, range);
}

// For a callee that only returns an expression of its parameters.
std::optional<Edits> substitute(const ParsedCase& program, ExprId call) {
  const Tree& tree = program.tree();
  const Decl& callee = tree[tree[call].decl];
  const std::vector<StmtId>& body = tree[callee.body].children;
  if (body.size() != 1 || !is_final_return(program, body[0])) return {};
  const ExprId result = tree[body[0]].expr;
  if (has_effects(tree, result) || !program.is_editable(without_implicit(tree, result))) return {};
  Edits edits;
  for (size_t index = 0; index < callee.members.size(); ++index) {
    const ExprId argument = tree[call].operands[index];
    if (has_effects(tree, argument) || !is_only_read(program, callee.members[index])) return {};
    for (const ExprId use : program.uses(callee.members[index])) {
      if (!program.is_editable(use)) return {};
      const Precedence needed =
          program[use].place.in_macro ? Precedence::Postfix : precedence_needed(program, use);
      edits.push_back(
          {program.range(use), converted_text(program, argument, program.text(argument), needed)});
    }
  }
  const std::string text = edited_text(program, edits, program.range(result));
  return Edits{{program.range(call),
                converted_text(program, result, text, precedence_needed(program, call))}};
}

bool runs_once_with_statement(const ParsedCase& program, ExprId call) {
  const StmtId statement = program.statement_of(call);
  if (statement == StmtId::None || program[statement].place.inexact ||
      is_loop(program[statement]) || program[statement].decls.size() > 1) {
    return false;
  }
  if (program[program.parent(statement)].init == statement) return false;
  for (ExprId id = call; program.parent(id) != ExprId::None; id = program.parent(id)) {
    const Expr& above = program[program.parent(id)];
    const bool chooses = above.kind == ExprKind::Conditional || above.kind == ExprKind::Layout ||
                         (above.kind == ExprKind::Binary && above.op >= Operator::LogicalAnd);
    if (chooses && above.operands.front() != id) return false;
  }
  return true;
}

// Copies the callee's body ahead of the calling statement.
class Hoister {
 public:
  Hoister(const ParsedCase& program, ExprId call)
      : program_(program), tree_(program.tree()), call_(call), callee_(tree_[tree_[call].decl]) {}

  std::optional<Edits> run() {
    if (!runs_once_with_statement(program_, call_) || !rename_locals()) return {};
    std::string text;
    for (size_t index = 0; index < callee_.members.size(); ++index) {
      const Decl& parameter = tree_[callee_.members[index]];
      text +=
          fmt::format("{} = {};\n", spell_declaration(tree_, parameter.type, fresh(parameter.name)),
                      program_.text(tree_[call_].operands[index]));
    }
    const std::string value = copy_body(text);
    const StmtId statement = program_.statement_of(call_);
    const Range whole = program_.range(statement);
    const bool is_whole =
        tree_[statement].kind == StmtKind::Expression && tree_[statement].expr == call_;
    if (!is_whole) {
      text += edited_text(program_, {{program_.range(call_), value}}, whole);
    } else if (value_has_effects_) {
      text += value + ";";
    }
    return Edits{{whole, is_in_block(program_, statement) ? text : "{\n" + text + "\n}"}};
  }

 private:
  // Distinct for each call, since all calls may be inlined at once.
  std::string fresh(std::string_view name) const {
    const std::vector<ExprId>& calls = program_.uses(tree_[call_].decl);
    const auto number = std::ranges::find(calls, call_) - calls.begin() + 1;
    return unused_name(program_, fmt::format("{}{}_{}", callee_.name, number, name));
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
      for (const ExprId use : program_.uses(id)) {
        if (program_.text(use) != local.name) return false;
        edits_.push_back({program_.range(use), fresh(local.name)});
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
    Range inside = program_.range(callee_.body);
    inside = {inside.begin + 1, inside.end - 1};
    if (returns.size() == 1 && is_final_return(program_, returns[0])) {
      const ExprId result = tree_[returns[0]].expr;
      value_has_effects_ = has_effects(tree_, result);
      text += edited_text(program_, edits_, {inside.begin, program_.range(returns[0]).begin});
      return converted_text(program_, result, edited_text(program_, edits_, program_.range(result)),
                            precedence_needed(program_, call_));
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
                                              edited_text(program_, edits_, program_.range(value)));
      edits.push_back({program_.range(id), fmt::format("{{ {}goto {}; }}", store, label)});
    }
    const std::string body = edited_text(program_, edits, inside);
    text += returns.empty() ? body : fmt::format("{{{}}}\n{}:;\n", body, label);
    return result;
  }

  const ParsedCase& program_;
  const Tree& tree_;
  ExprId call_;
  const Decl& callee_;
  Edits edits_;  // of the callee's text
  bool value_has_effects_ = false;
};

}  // namespace

std::optional<Edits> inline_call(const ParsedCase& program, ExprId call) {
  const Decl& callee = program[program[call].decl];
  if (callee.body == StmtId::None || program[callee.body].place.in_macro ||
      !program.is_editable(call) || program[call].place.in_macro ||
      callee.members.size() != program[call].operands.size()) {
    return {};
  }
  if (auto edits = substitute(program, call)) return edits;
  return Hoister(program, call).run();
}

Edits erase_function(const ParsedCase& program, DeclId function) {
  Edits edits;
  const std::vector<Range> items = top_level_items(program);
  for (const DeclId id : declarations_of(program, function)) {
    const auto item =
        std::ranges::upper_bound(items, program[id].name_range.begin, {}, &Range::end);
    if (item != items.end()) edits.push_back({*item, ""});
  }
  return edits;
}

}  // namespace clhunt::reducer
