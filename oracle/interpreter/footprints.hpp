// Which bytes of its arguments a run has used, for Limits::footprints.
#pragma once

#include "oracle/interpreter/memory.hpp"

namespace clhunt::oracle::interpreter {

void note_use(Machine& machine, const Address& address, size_t size, AccessKind kind);

// A byte counts for each argument that shares it.
Footprint footprint_of(Machine& machine, Object& argument);

}  // namespace clhunt::oracle::interpreter
