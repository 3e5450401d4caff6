#include "reducer/source/liveness.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_set>

#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

bool is_address(const Tree& tree, ExprId id) {
  return tree.type_of(id).kind == TypeKind::Pointer || tree.type_of(id).kind == TypeKind::Array;
}

// The variable that an l-value is a part of, or the pointer that an l-value or address starts from.
DeclId origin_of(const Tree& tree, ExprId id) {
  while (tree[id].kind != ExprKind::Name) {
    const std::vector<ExprId>& operands = tree[id].operands;
    if (operands.empty() || tree[id].kind == ExprKind::Call) return DeclId::None;
    const auto address =
        std::ranges::find_if(operands, [&](ExprId operand) { return is_address(tree, operand); });
    id = address == operands.end() ? operands.front() : *address;
  }
  return tree[id].decl;
}

// Visits a function's statements from last to first. A statement is live if it has an effect
// outside the function, or writes a variable that live code mentions later or in the same loop.
class Slicer {
 public:
  // Writes to what is `set_aside` count as those to a private variable do.
  Slicer(const ParsedCase& parsed, std::unordered_set<DeclId> set_aside)
      : parsed_(parsed),
        tree_(parsed.tree()),
        set_aside_(std::move(set_aside)),
        live_(tree_.stmts.size()) {}

  void slice(DeclId function, Edits& edits) {
    const StmtId body = tree_[function].body;
    const bool jumps_back = contains_kind(tree_, body, StmtKind::Goto);
    size_t known = 0;
    do {
      known = needed_.size();
      visit(body, false);
    } while (jumps_back && known != needed_.size());
    for (const StmtId child : tree_[body].children) collect(child, edits);
  }

 private:
  bool is_live(StmtId id) const { return live_[static_cast<size_t>(id)]; }

  // Whether only its name can reach the variable.
  bool is_private(DeclId variable) {
    if (variable == DeclId::None || tree_[variable].has_program_lifetime) return false;
    const auto [entry, is_new] = private_.try_emplace(variable);
    if (is_new) {
      entry->second = tree_.type_of(variable).space == AddressSpace::Private &&
                      std::ranges::all_of(parsed_.uses(variable), [this](ExprId use) {
                        return parsed_.reader(whole_access(parsed_, use)) != ExprId::None ||
                               store_through(parsed_, use) != ExprId::None;
                      });
    }
    return entry->second;
  }

  bool is_pure(DeclId function) {
    if (!pure_.try_emplace(function, false).second) return pure_[function];
    bool pure = tree_[function].body != StmtId::None;
    walk_expressions(tree_, tree_[function].body,
                     [&](ExprId id) { pure = pure && !acts_outside(tree_[id]); });
    return pure_[function] = pure;
  }

  // The variables that a store or a built-in writes, if they are all set aside.
  std::vector<DeclId> writes_set_aside(const Expr& expr) const {
    std::vector<DeclId> written;
    if (is_store(expr)) {
      written.push_back(origin_of(tree_, expr.operands.front()));
    } else if (is_effectful_builtin(tree_, expr)) {
      for (const ExprId operand : expr.operands) {
        if (is_address(tree_, operand)) written.push_back(origin_of(tree_, operand));
      }
    }
    if (!std::ranges::all_of(written, [this](DeclId id) { return set_aside_.contains(id); }))
      written.clear();
    return written;
  }

  bool acts_outside(const Expr& expr) {
    if (!writes_set_aside(expr).empty()) return false;
    if (is_store(expr)) return !is_private(root_variable(tree_, expr.operands.front()));
    if (expr.kind == ExprKind::Call) return !is_pure(expr.decl);
    return expr.kind == ExprKind::Unsupported || is_effectful_builtin(tree_, expr);
  }

  bool matters(ExprId root) {
    const auto is_needed = [this](DeclId id) { return needed_.contains(id); };
    bool found = false;
    walk(tree_, root, [&](ExprId id) {
      const Expr& expr = tree_[id];
      found = found || acts_outside(expr) ||
              std::ranges::any_of(writes_set_aside(expr), is_needed) ||
              (is_store(expr) && is_needed(root_variable(tree_, expr.operands.front())));
    });
    return found;
  }

  void need(ExprId root) {
    walk(tree_, root, [this](ExprId id) {
      if (tree_[id].kind == ExprKind::Name) needed_.insert(tree_[id].decl);
    });
  }

  bool visit_declaration(const Stmt& statement) {
    bool live = false;
    for (const DeclId id : statement.decls | std::views::reverse) {
      const Decl& decl = tree_[id];
      const bool is_named_type =
          decl.kind != DeclKind::Variable && (!decl.name.empty() || decl.kind == DeclKind::Enum);
      if (!is_named_type && !needed_.contains(id) && !matters(decl.initializer)) continue;
      needed_.insert(id);
      need(decl.initializer);
      live = true;
    }
    return live;
  }

  // A loop or switch. Its jumps and case labels only count once something else in it does.
  bool visit_breakable(StmtId id, bool in_live_loop) {
    const Stmt& statement = tree_[id];
    const bool continues_outer = statement.kind == StmtKind::Switch && in_live_loop &&
                                 contains_kind(tree_, id, StmtKind::Continue);
    const bool live = is_live(id) || continues_outer || visit(statement.body, false) ||
                      matters(statement.expr) || matters(statement.step);
    if (live) {
      need(statement.expr);
      need(statement.step);
      size_t known = 0;
      do {
        known = needed_.size();
        visit(statement.body, true);
      } while (known != needed_.size());
    }
    return visit(statement.init, false) || live;
  }

  bool visit_other(const Stmt& statement, bool in_live_loop) {
    bool live = matters(statement.expr);
    const std::vector<StmtId> children = children_of(statement);
    for (const StmtId child : children | std::views::reverse) {
      live = visit(child, in_live_loop) || live;
    }
    switch (statement.kind) {
      case StmtKind::Break:
      case StmtKind::Continue:
      case StmtKind::Case:
      case StmtKind::Default: live = live || in_live_loop; break;
      case StmtKind::Return:
      case StmtKind::Goto:
      case StmtKind::Label:
      case StmtKind::Unsupported: live = true; break;
      default: break;
    }
    if (live) need(statement.expr);
    return live;
  }

  bool visit(StmtId id, bool in_live_loop) {
    if (id == StmtId::None) return false;
    const Stmt& statement = tree_[id];
    bool live = false;
    if (statement.kind == StmtKind::Declaration) {
      live = visit_declaration(statement);
    } else if (is_loop(statement) || statement.kind == StmtKind::Switch) {
      live = visit_breakable(id, in_live_loop);
    } else {
      live = visit_other(statement, in_live_loop);
    }
    if (live) live_[static_cast<size_t>(id)] = true;
    return is_live(id);
  }

  void collect(StmtId id, Edits& edits) const {
    const Stmt& statement = tree_[id];
    if (statement.place.inexact || statement.kind == StmtKind::Empty) return;
    if (!is_live(id)) {
      edits.push_back(erase_statement(parsed_, id));
      return;
    }
    for (const DeclId decl : statement.decls) {
      if (tree_[decl].kind == DeclKind::Variable && !needed_.contains(decl)) {
        edits.push_back(erase_variable(parsed_, decl));
      }
    }
    for (const StmtId child : children_of(statement)) collect(child, edits);
  }

  const ParsedCase& parsed_;
  const Tree& tree_;
  std::unordered_set<DeclId> set_aside_;
  std::vector<bool> live_;
  std::unordered_set<DeclId> needed_;
  std::map<DeclId, bool> private_;
  std::map<DeclId, bool> pure_;
};

// For each name of file scope, the items that declare it.
std::multimap<std::string_view, size_t> declaring_items(const ParsedCase& parsed,
                                                        const std::vector<Range>& items) {
  std::multimap<std::string_view, size_t> declaring;
  for (const Decl& decl : parsed.tree().decls) {
    const bool has_file_scope =
        decl.kind != DeclKind::Field && decl.kind != DeclKind::Parameter &&
        (decl.parent == DeclId::None || parsed[decl.parent].kind != DeclKind::Function);
    const auto item = std::ranges::upper_bound(items, decl.name_range.begin, {}, &Range::end);
    if (has_file_scope && item != items.end()) declaring.emplace(decl.name, item - items.begin());
  }
  return declaring;
}

// Adds the items that the kernel does not reach by name, given the edits so far.
void erase_unreached_items(const ParsedCase& parsed, Edits& edits) {
  const std::vector<bool> erased = edited_tokens(parsed, edits);
  const std::vector<Range> items = top_level_items(parsed);
  auto declaring = declaring_items(parsed, items);
  std::vector<bool> reached(items.size());
  std::vector<std::string_view> names = {parsed.test().kernel};
  while (!names.empty()) {
    const auto entry = declaring.extract(names.back());
    if (entry.empty()) {
      names.pop_back();
    } else if (!reached[entry.mapped()]) {
      reached[entry.mapped()] = true;
      for (const Token& token : parsed.tokens_in(items[entry.mapped()])) {
        if (!erased[&token - parsed.tokens().data()]) names.push_back(token.text);
      }
    }
  }
  for (size_t item = 0; item < items.size(); ++item) {
    if (!reached[item]) edits.push_back({items[item], ""});
  }
}

Edits slicing_edits(const ParsedCase& parsed, std::unordered_set<DeclId> set_aside) {
  Edits edits;
  Slicer slicer(parsed, std::move(set_aside));
  for (const DeclId id : parsed.tree().top_level) {
    if (parsed[id].body != StmtId::None) slicer.slice(id, edits);
  }
  erase_unreached_items(parsed, edits);
  Edits effective;
  for (const size_t index : effective_order(edits)) effective.push_back(edits[index]);
  return effective;
}

}  // namespace

Edits dead_code_edits(const ParsedCase& parsed) {
  return parsed.kernel() == DeclId::None ? Edits{} : slicing_edits(parsed, {});
}

Edits other_outputs_edits(const ParsedCase& parsed, std::string_view output) {
  if (parsed.kernel() == DeclId::None) return {};
  std::unordered_set<DeclId> set_aside;
  for (const DeclId id : parsed[parsed.kernel()].members) {
    if (parsed[id].name != output) set_aside.insert(id);
  }
  for (const DeclId id : parsed.declarations(DeclKind::Variable)) {
    if (parsed[id].parent == parsed.kernel() && parsed.tree().type_of(id).kind != TypeKind::Pointer)
      set_aside.insert(id);
  }
  return slicing_edits(parsed, std::move(set_aside));
}

Edits idle_code_edits(const ParsedCase& parsed) {
  Edits edits;
  if (!parsed.is_defined()) return edits;
  for (const StmtId id : parsed.statements()) {
    const StmtKind kind = parsed[id].kind;
    const bool must_stay = kind == StmtKind::Declaration || kind == StmtKind::Label ||
                           kind == StmtKind::Case || kind == StmtKind::Default ||
                           kind == StmtKind::Empty || kind == StmtKind::Block ||
                           parsed.parent(id) == StmtId::None || is_final_return(parsed, id);
    const bool is_erased = !edits.empty() && edits.back().range.contains(parsed.range(id));
    if (parsed.runs(id) == 0 && !must_stay && !is_erased)
      edits.push_back(erase_statement(parsed, id));
  }
  return edits;
}

}  // namespace clhunt::reducer
