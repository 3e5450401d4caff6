// A goto that jumps back makes a loop, whose trips are counted so that barriers can tell them
// apart.
#include "oracle/interpreter/compiler.hpp"

namespace clhunt::oracle::interpreter {

void Compiler::find_goto_loops() {
  for (const Stmt& jump : tree_.stmts) {
    if (jump.kind != StmtKind::Goto || !labelled_.contains(jump.label)) continue;
    const uint32_t start = tree_[labelled_.at(jump.label)].place.range.begin;
    if (jump.place.range.begin < start) continue;
    const auto [entry, is_new] = goto_loops_.try_emplace(jump.label);
    if (is_new) entry->second.trips = code_.permanent(1);
    entry->second.range = {start, std::max(entry->second.range.end, jump.place.range.end)};
  }
}

void Compiler::count_trip(DeclId label, bool is_first) {
  const auto found = goto_loops_.find(label);
  if (found == goto_loops_.end()) return;
  const Register trips = found->second.trips;
  if (is_first) {
    code_.emit({.run = op::move, .result = trips, .a = code_.constant(Lane{})});
  } else {
    code_.emit({.run = op::iterate, .a = trips});
  }
}

void Compiler::goto_statement(StmtId id) {
  const Stmt& jump = tree_[id];
  if (!labelled_.contains(jump.label)) {
    unsupported("the target of this goto");
    return;
  }
  const StmtId target = labelled_.at(jump.label);
  cross_scopes(id, target);
  count_trip(jump.label, jump.place.range.begin < tree_[target].place.range.begin);
  code_.jump({.run = op::jump}, label_of(target));
}

std::vector<Register> Compiler::loop_counters_at(Range call) const {
  std::vector<Register> counters = loop_counters_;
  for (const auto& [label, each] : goto_loops_) {
    if (each.range.contains(call)) counters.push_back(each.trips);
  }
  return counters;
}

}  // namespace clhunt::oracle::interpreter
