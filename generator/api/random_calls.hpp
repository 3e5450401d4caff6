#pragma once

#include "generator/api/program_builder.hpp"

namespace clhunt::generator {

// Adds so many copies of a thread whose calls are drawn at random, from its own subset of all.
void add_random_thread(ProgramBuilder& builder, size_t copies);

}  // namespace clhunt::generator
