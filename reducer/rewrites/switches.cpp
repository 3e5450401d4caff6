// Replaces a `switch` by an `if` for each run of statements between its labels. The test names the
// run's own labels and those that fall through to it.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

struct SwitchArm {
  std::vector<StmtId> labels;
  std::vector<StmtId> statements;  // without a last `break`
  Range text;
  bool falls_through = true;
};

// Empty unless every label stands in the switch's own block, and no arm declares for another.
std::vector<SwitchArm> arms_of(const ParsedCase& parsed, const Macros& macros, StmtId block) {
  std::vector<SwitchArm> arms;
  for (StmtId id : parsed[block].children) {
    const auto is_label = [&] {
      return parsed[id].kind == StmtKind::Case || parsed[id].kind == StmtKind::Default;
    };
    if (is_label()) {
      if (!arms.empty()) arms.back().text.end = parsed.range(id).begin;
      arms.emplace_back();
      for (; is_label(); id = parsed[id].body) {
        const Stmt& label = parsed[id];
        if (label.step != ExprId::None || label.place.in_macro ||
            (label.expr != ExprId::None &&
             !parsed.is_editable(without_implicit(parsed.tree(), label.expr))))
          return {};
        arms.back().labels.push_back(id);
      }
      arms.back().text = {parsed.range(id).begin, inside_of(parsed, block).end};
    }
    if (arms.empty() || parsed[id].place.inexact || !is_copyable(parsed, id)) return {};
    arms.back().statements.push_back(id);
  }
  for (SwitchArm& arm : arms) {
    if (parsed[arm.statements.back()].kind == StmtKind::Break) {
      arm.text.end = parsed.range(arm.statements.back()).begin;
      arm.statements.pop_back();
      arm.falls_through = false;
    }
    arm.text = trimmed(parsed, arm.text);
    if (!macros.is_self_contained(arm.text)) return {};
    for (const StmtId id : arm.statements) {
      for (const DeclId decl : parsed[id].decls) {
        const auto is_outside = [&](ExprId use) { return !arm.text.contains(parsed.range(use)); };
        if (parsed[decl].kind != DeclKind::Variable ||
            std::ranges::any_of(parsed.uses(decl), is_outside))
          return {};
      }
    }
  }
  return arms;
}

// Whether the switch went to one of `entered`. Empty if it always does.
std::string entry_test(const ParsedCase& parsed, const std::vector<SwitchArm>& arms,
                       const std::vector<StmtId>& entered, const std::string& selector) {
  const Tree& tree = parsed.tree();
  const bool has_default = std::ranges::any_of(
      entered, [&](StmtId label) { return tree[label].kind == StmtKind::Default; });
  std::string test;
  for (const SwitchArm& arm : arms) {
    for (const StmtId label : arm.labels) {
      const ExprId value = tree[label].expr;
      if (value == ExprId::None || (std::ranges::count(entered, label) != 0) == has_default)
        continue;
      // A label is converted to the selector's type.
      const NumericType type = tree.type_of(value).numeric;
      const NumericType written = promoted(tree.type_of(without_implicit(tree, value)).numeric);
      const std::string text = parsed.text(without_implicit(tree, value));
      if (!test.empty()) test += has_default ? " && " : " || ";
      test +=
          fmt::format("{} {} {}{}", selector,
                      has_default ? "!=" : "==", written == type ? "" : '(' + name_of(type) + ')',
                      parsed[value].place.in_macro ? '(' + text + ')'
                                                   : text_at(parsed, value, Precedence::Prefix));
    }
  }
  return test;
}

std::optional<std::string> as_branches(const ParsedCase& parsed, const Macros& macros, StmtId id) {
  const std::vector<SwitchArm> arms = arms_of(parsed, macros, parsed[id].body);
  bool breaks = false;
  bool continues = false;
  for (const SwitchArm& arm : arms) {
    for (const StmtId statement : arm.statements) {
      for (const StmtId jump : jumps_leaving(parsed, statement)) {
        breaks = breaks || parsed[jump].kind == StmtKind::Break;
        continues = continues || parsed[jump].kind == StmtKind::Continue;
      }
    }
  }
  // A loop of one trip gives `break` something to leave, but it would catch `continue` too.
  if (arms.empty() || (breaks && continues)) return {};
  const std::string outer = indent_at(parsed, parsed.range(id).begin);
  const std::string indent = outer + indent_unit(parsed);
  const std::string selector = unused_name(parsed, "selector");
  std::string text =
      fmt::format("{}{{\n{}const {} {} = {};\n", breaks ? "do " : "", indent,
                  name_of(promoted(parsed.tree().type_of(parsed[id].expr).numeric)), selector,
                  text_at(parsed, parsed[id].expr, Precedence::Assignment));
  std::vector<StmtId> entered;
  for (const SwitchArm& arm : arms) {
    entered.insert(entered.end(), arm.labels.begin(), arm.labels.end());
    const std::string test = entry_test(parsed, arms, entered, selector);
    if (!arm.statements.empty()) {
      text += fmt::format(
          "{0}{1}{{\n{2}{0}}}\n", indent, test.empty() ? "" : "if (" + test + ") ",
          reindented(parsed, parsed.text(arm.text), arm.text.begin, indent + indent_unit(parsed)));
    }
    if (!arm.falls_through) entered.clear();
  }
  return text + outer + (breaks ? "} while (0);" : "}");
}

}  // namespace

Rewrites replace_switches(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const StmtId id : parsed.statements()) {
    const Stmt& choice = parsed[id];
    if (choice.kind != StmtKind::Switch || choice.place.in_macro ||
        parsed[choice.body].kind != StmtKind::Block ||
        !parsed.is_editable(without_implicit(parsed.tree(), choice.expr)))
      continue;
    const std::optional<std::string> text = as_branches(parsed, macros, id);
    if (!text) continue;
    rewrites.push_back(
        {.description = fmt::format("replace the switch at line {} by `if` statements",
                                    line_of(parsed, choice.place)),
         .edits = {{parsed.range(id), *text}},
         .family = "replace switch by if",
         .relies_on = macros.shaping(parsed.range(id))});
    rewrites.back().relies_on += behind_type(parsed, macros, choice.expr);
  }
  return rewrites;
}

}  // namespace clhunt::reducer
