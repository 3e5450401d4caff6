#pragma once

#include "oracle/interpreter/machine.hpp"

namespace clhunt::oracle::interpreter {

// How many work-items must exist at once.
size_t resident_items(const Bytecode& bytecode, const Geometry& geometry);

// Runs the bytecode's initialisers and then every group, on a machine that has its objects.
// `registers` is what each work-item starts with. Throws Fault.
void run_launch(Machine& machine, const std::vector<Lane>& registers);

}  // namespace clhunt::oracle::interpreter
