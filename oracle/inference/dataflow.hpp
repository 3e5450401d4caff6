// Which parameters, ids and constants flow into each expression of a kernel, and from that, what
// each parameter is for. It ignores the order of statements, and only steers guesses.
#pragma once

#include <bitset>
#include <map>
#include <set>

#include "syntax/tree.hpp"

namespace clhunt::oracle::inference {

using Axes = std::bitset<3>;

struct Sources {
  std::set<size_t> parameters;  // by position
  Axes local_ids;               // a global id counts as both a local and a group id
  Axes group_ids;
  Axes tile_axes;        // the local ids that are read as such
  bool changes = false;  // from one trip of a loop to the next
  std::set<int64_t> constants;

  // True if that was news.
  bool add(const Sources& other);
};

struct Role {
  bool bounds = false;  // it is compared with an id or a counter
  bool scales = false;  // it multiplies one, or is added on each trip
  bool divides = false;
  bool is_compared = false;  // with anything
  bool in_address = false;
  bool in_byte_address = false;
  size_t rank = 0;  // of a stride: 0 between neighbours, 1 between rows, 2 between planes
  const syntax::Type* viewed_as = nullptr;  // what a pointer to bytes is cast to point to
};

class Dataflow {
 public:
  Dataflow(const syntax::Tree& tree, syntax::DeclId kernel);

  const Role& role(size_t position) const { return roles_[position]; }
  // The statements that the kernel may run and that do more than jump.
  const std::vector<syntax::StmtId>& statements() const { return statements_; }
  std::vector<syntax::StmtId> statements_on(int line) const;
  Sources sources_on(int line) const;
  // Of the conditions that decide whether the statement runs: the nearest, or all in its function.
  Sources guards_of(syntax::StmtId statement, bool only_nearest) const;
  const Sources& everything() const { return everything_; }

 private:
  void collect(syntax::StmtId id, syntax::StmtId parent);
  void collect(syntax::ExprId id, syntax::StmtId owner);
  bool propagate();
  Sources evaluate(const syntax::Expr& expression) const;
  bool assign(syntax::ExprId target, const Sources& value);
  void note_roles(const syntax::Expr& expression);
  template <typename Note>
  void note_if_uniform(syntax::ExprId uniform, syntax::ExprId varying, const Note& note);
  void note_address(syntax::ExprId pointer, syntax::ExprId amount);
  void note_view(const syntax::Expr& cast);
  bool is_data(size_t position) const;
  bool varies(const Sources& sources) const;
  const Sources& of(syntax::ExprId id) const { return values_[static_cast<size_t>(id)]; }

  const syntax::Tree& tree_;
  syntax::DeclId kernel_;
  std::vector<syntax::DeclId> functions_;
  std::vector<std::pair<syntax::ExprId, syntax::StmtId>>
      expressions_;  // operands first, with owners
  std::vector<syntax::StmtId> statements_;
  std::map<syntax::StmtId, syntax::StmtId> parents_;
  std::vector<std::pair<syntax::DeclId, syntax::ExprId>>
      bindings_;                    // initialisers, arguments, results
  std::vector<Sources> values_;     // by ExprId
  std::vector<Sources> variables_;  // by DeclId; a function's is its result
  std::vector<Role> roles_;
  Sources everything_;
};

}  // namespace clhunt::oracle::inference
