// Where a barrier may stand. The answers hold for every input with which the kernel is defined.
#pragma once

#include <map>

#include "reducer/source/parsed_case.hpp"

namespace clhunt::reducer {

// A statement that is only a barrier of the work-group, with constant operands.
bool is_barrier(const ParsedCase& parsed, StmtId id);

class Convergence {
 public:
  explicit Convergence(const ParsedCase& parsed) : parsed_(parsed) {}

  // Whether it is sure that all work-items of a group reach the statement, if one does.
  bool is_reached_by_all(StmtId id);

 private:
  bool follows_from_parent(StmtId id);
  bool follows_from_block(StmtId id, StmtId block);
  // Whether work-items that evaluate it together get one value.
  bool is_uniform(ExprId id);
  bool is_uniform(DeclId variable);
  bool is_started_by_host(DeclId function) const;

  const ParsedCase& parsed_;
  std::map<StmtId, bool> reached_;
  std::map<DeclId, bool> uniform_;
};

}  // namespace clhunt::reducer
