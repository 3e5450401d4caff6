// Patterns of use that have corrupted the heap in real drivers.
#pragma once

#include "generator/api/api_generator.hpp"
#include "generator/api/program_builder.hpp"

namespace clhunt::generator {

// Adds so many copies of a thread that follows one of the named profiles.
void add_idiom(ProgramBuilder& builder, ApiProfile profile, size_t copies);

}  // namespace clhunt::generator
