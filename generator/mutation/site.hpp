// What a mutation works with, and the ways in which it picks a place.
#pragma once

#include <functional>

#include "generator/random.hpp"
#include "reducer/source/nodes.hpp"
#include "syntax/edit.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::mutation {

using namespace syntax;
using reducer::ParsedCase;

struct Site {
  const ParsedCase& host;
  const ParsedCase& donor;
  generator::Random& random;
  Frontend& frontend;
  const Capabilities& device;

  KernelRun edited(const Edits& edits) const;

  template <typename Id>
  std::optional<Id> any_of(const std::vector<Id>& all, const std::function<bool(Id)>& fits) const {
    std::vector<Id> fitting;
    std::ranges::copy_if(all, std::back_inserter(fitting), fits);
    return fitting.empty() ? std::nullopt : std::optional(random.pick(fitting));
  }

  // A number that is computed or read in a function. It seldom is part of an index.
  std::optional<ExprId> some_value(const std::function<bool(const Expr&)>& fits = {}) const;
  // One that stands in a block, and can be wrapped, copied or removed.
  std::optional<StmtId> some_statement(const ParsedCase& in, bool only_in_kernel = false) const;
  // A variable of this type that is in scope there.
  std::optional<DeclId> some_variable(StmtId at, NumericType type) const;
  // Such a variable or a literal, as text.
  std::string some_operand(StmtId at, NumericType type) const;
};

// Nothing if the host has no place for it.
using Changed = std::optional<KernelRun>;

// The variables and parameters of its function that are in scope just before a statement.
std::vector<DeclId> variables_before(const ParsedCase& parsed, StmtId statement);

size_t items_of(const Launch& launch);

// expressions.cpp
Changed change_operator(const Site& site);
Changed change_literal(const Site& site);
Changed mix_in_operand(const Site& site);
Changed call_builtin(const Site& site);
Changed pass_through_type(const Site& site);
Changed pass_through_lanes(const Site& site);
// statements.cpp
Changed wrap_in_loop(const Site& site);
Changed wrap_in_branch(const Site& site);
Changed add_barrier(const Site& site);
Changed reshape_loop(const Site& site);
Changed copy_statement(const Site& site);
Changed remove_statement(const Site& site);
// types.cpp
Changed change_type(const Site& site);
Changed change_width(const Site& site);
// graft.cpp
Changed graft(const Site& site);

}  // namespace clhunt::mutation
