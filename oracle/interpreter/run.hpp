// The interpreter: a compiled kernel and a case's arguments go in, and one judgement comes out.
// bytecode.hpp describes the code, machine.hpp the state, and oracle/builtins/stateful/ has the
// built-ins.
#pragma once

#include "oracle/interpreter/machine.hpp"
#include "testcase/case.hpp"

namespace clhunt::oracle::interpreter {

// One argument for each parameter, all of which fit.
struct Invocation {
  const syntax::Tree& tree;
  syntax::DeclId kernel;
  std::vector<const Argument*> arguments;
  Geometry geometry;
  FloatRules rules;
  Limits limits;
  Guesses unknowns;
  std::optional<size_t> sampled_groups;  // unless it is set, a run decides whether to sample
  // Where the driver chooses the local size: those to try, besides the geometry's.
  std::vector<Triple> other_local_sizes;
};

Judgement run(const Bytecode& bytecode, const Invocation& invocation, SubGroupLayout layout);

// Creates the bytecode's shared objects and those of the arguments, and gives the registers that
// each work-item starts with. In arguments.cpp.
std::vector<Lane> bind_arguments(Machine& machine, const Invocation& invocation);
// After a run. Real devices give what one memory would, so that is still the expected output.
void doubt_shared_writes(Machine& machine, const Invocation& invocation);
// Fills in what the kernel has left in its buffers and images. In outputs.cpp.
void collect_outputs(Machine& machine, const Invocation& invocation, Judgement& judgement);

}  // namespace clhunt::oracle::interpreter
