// A branch on an open value is followed both ways, up to where the ways meet again. What they agree
// on stays known, and the rest becomes a range or open.
#pragma once

#include "oracle/interpreter/machine.hpp"

namespace clhunt::oracle::interpreter {

// `branch` jumps if a comparison holds whose result is the open `condition`. Gives the instruction
// to go on with. Undefined behaviour on one side throws a Fault that is only Imprecise.
const Instruction* follow_both_ways(const Instruction& branch, WorkItem& item,
                                    const Lane& condition);

void remember_in_fork(Fork& fork, Object& object, size_t offset, size_t size);

// Must precede any change to these bytes, or to the object's own state.
inline void remember(WorkItem& item, Object& object, size_t offset, size_t size) {
  if (item.machine->fork != nullptr) remember_in_fork(*item.machine->fork, object, offset, size);
}
inline void remember_whole(WorkItem& item, Object& object) {
  remember(item, object, 0, object.storage.size());
}

}  // namespace clhunt::oracle::interpreter
