// Moves and adds barriers. One more barrier that all work-items reach only rules out some of the
// orders in which they might have run.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "reducer/rewrites/convergence.hpp"
#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

std::vector<StmtId> statements_of_branch(const ParsedCase& parsed, StmtId branch) {
  if (branch == StmtId::None) return {};
  return parsed[branch].kind == StmtKind::Block ? parsed[branch].children : std::vector{branch};
}

bool holds_barrier(const ParsedCase& parsed, StmtId branch) {
  return std::ranges::any_of(statements_of_branch(parsed, branch),
                             [&](StmtId id) { return is_barrier(parsed, id); });
}

// Turns `if (c) { a; barrier; b; }` into `taken = c; if (taken) a; barrier; if (taken) b;`.
class BranchSplitter {
 public:
  BranchSplitter(const ParsedCase& parsed, const Macros& macros, StmtId id, std::string flag)
      : parsed_(parsed),
        macros_(macros),
        id_(id),
        indent_(indent_at(parsed, parsed.range(id).begin)),
        flag_(std::move(flag)) {}

  std::optional<Rewrite> run() {
    const Stmt& branching = parsed_[id_];
    std::array branches = {std::pair(branching.body, flag_),
                           std::pair(branching.otherwise, '!' + flag_)};
    // What comes after the last barrier is free to jump.
    if (!holds_barrier(parsed_, branching.body)) std::swap(branches[0], branches[1]);
    for (const auto& [branch, test] : branches) {
      if (branch != StmtId::None && !split(branch, test)) return {};
    }
    std::string text =
        fmt::format("const bool {} = {};\n{}{}", flag_,
                    text_at(parsed_, branching.expr, Precedence::Assignment), declarations_, code_);
    text.pop_back();
    // Without braces, the barrier can next be moved out of a branch around this one.
    if (!declarations_.empty() || !is_in_block(parsed_, id_)) {
      text = "{\n" +
             reindented(parsed_, text, parsed_.range(id_).begin, indent_ + indent_unit(parsed_)) +
             indent_ + '}';
    }
    return Rewrite{.edits = {{parsed_.range(id_), text}}, .relies_on = settings_};
  }

 private:
  bool split(StmtId branch, const std::string& test) {
    if (parsed_[branch].place.inexact || parsed_[branch].place.in_macro) return false;
    const Range inside = inside_of(parsed_, branch);
    uint32_t begin = inside.begin;
    std::vector<StmtId> piece;
    for (const StmtId id : statements_of_branch(parsed_, branch)) {
      if (parsed_[id].place.inexact) return false;
      if (!is_barrier(parsed_, id)) {
        piece.push_back(id);
        has_jumped_ = has_jumped_ || !runs_straight(parsed_, id);
        continue;
      }
      if (has_jumped_ || !add_piece({begin, parsed_.range(id).begin}, piece, test)) return false;
      code_ += indent_ + parsed_.text(id) + '\n';
      begin = parsed_.range(id).end;
      piece.clear();
    }
    return add_piece({begin, inside.end}, piece, test);
  }

  bool add_piece(Range text, const std::vector<StmtId>& statements, const std::string& test) {
    text = trimmed(parsed_, text);
    if (text.empty()) return true;
    Edits edits;
    for (const StmtId id : statements) {
      const auto is_needed_later = [&](DeclId decl) {
        return parsed_[decl].kind != DeclKind::Variable ||
               std::ranges::any_of(parsed_.uses(decl),
                                   [&](ExprId use) { return !text.contains(parsed_.range(use)); });
      };
      if (std::ranges::any_of(parsed_[id].decls, is_needed_later) && !declare_first(id, edits))
        return false;
    }
    code_ += fmt::format("{0}if ({1}) {{\n{2}{0}}}\n", indent_, test,
                         reindented(parsed_, apply_edits(parsed_.test().source, edits, text),
                                    text.begin, indent_ + indent_unit(parsed_)));
    return macros_.is_self_contained(text);
  }

  // A variable that lives across the barrier is declared above all pieces, where it must not hide
  // another.
  bool declare_first(StmtId statement, Edits& edits) {
    const DeclId id = parsed_[statement].decls.front();
    const Decl& variable = parsed_[id];
    const Type& type = parsed_.tree().type_of(id);
    if (parsed_[statement].decls.size() != 1 || variable.kind != DeclKind::Variable ||
        (!is_number(type) && type.kind != TypeKind::Pointer) ||
        type.space != AddressSpace::Private || variable.place.in_macro)
      return false;
    const Range whole = parsed_.range(statement);
    const Range branching = parsed_.range(id_);
    bool hides = mentions(parsed_, {branching.begin, whole.begin}, variable.name) ||
                 mentions(parsed_, {parsed_.range(parsed_.parent(statement)).end, branching.end},
                          variable.name);
    walk_expressions(parsed_.tree(), id_, [&](ExprId use) {
      const DeclId other = parsed_[use].decl;
      hides =
          hides || (other != DeclId::None && other != id && parsed_[other].name == variable.name);
    });
    declarations_ +=
        indent_ + spell_declaration(parsed_.tree(), variable.type, variable.name) + ";\n";
    settings_ += macros_.behind(specifiers_of(parsed_, id));
    const bool has_value = variable.initializer != ExprId::None;
    edits.push_back({{whole.begin, has_value ? variable.name_range.begin : whole.end}, ""});
    return !hides;
  }

  const ParsedCase& parsed_;
  const Macros& macros_;
  StmtId id_;
  std::string indent_;
  std::string flag_;
  std::string declarations_;
  std::string code_;
  Settings settings_;
  bool has_jumped_ = false;
};

}  // namespace

Rewrites hoist_barriers(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  Convergence convergence(parsed);
  for (const StmtId id : parsed.statements()) {
    const Stmt& branching = parsed[id];
    if (branching.kind != StmtKind::If || branching.place.in_macro ||
        (!holds_barrier(parsed, branching.body) && !holds_barrier(parsed, branching.otherwise)) ||
        !parsed.is_editable(without_implicit(parsed.tree(), branching.expr)) ||
        !is_copyable(parsed, id) || !convergence.is_reached_by_all(id))
      continue;
    std::optional<Rewrite> rewrite =
        BranchSplitter(parsed, macros, id, numbered_name(parsed, "taken", rewrites.size())).run();
    if (!rewrite) continue;
    rewrite->description = fmt::format("move the barrier out of the branch at line {}",
                                       line_of(parsed, branching.place));
    rewrite->family = "move barriers out of branches";
    rewrite->relies_on += macros.shaping(parsed.range(parsed.function_of(id)));
    rewrites.push_back(std::move(*rewrite));
  }
  return rewrites;
}

// Who passes a barrier, and cannot jump after it, reaches the end of its block.
Rewrites close_with_barriers(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const StmtId id : parsed.statements()) {
    const Stmt& block = parsed[id];
    const StmtId above = parsed.parent(id);
    if (block.kind != StmtKind::Block || block.place.in_macro || above == StmtId::None ||
        (parsed[above].kind != StmtKind::If && !is_loop(parsed[above])))
      continue;
    const auto last = std::find_if(
        block.children.rbegin(), block.children.rend(),
        [&](StmtId child) { return is_barrier(parsed, child) || !runs_straight(parsed, child); });
    if (last == block.children.rend() || last == block.children.rbegin() ||
        !is_barrier(parsed, *last) || parsed[*last].place.inexact)
      continue;
    const Range barrier = parsed.range(*last);
    const uint32_t end = inside_of(parsed, id).end;
    rewrites.push_back(
        {.description = fmt::format("repeat the barrier of line {} at the end of its block",
                                    line_of(parsed, parsed[*last].place)),
         .edits = {insert_at(end, '\n' + indent_at(parsed, barrier.begin) + parsed.text(barrier))},
         .family = "repeat barriers at the end of their blocks",
         .relies_on = macros.shaping({barrier.begin, end})});
  }
  return rewrites;
}

}  // namespace clhunt::reducer
