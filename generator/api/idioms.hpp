// Patterns of use that have broken real drivers.
#pragma once

#include "generator/api/api_generator.hpp"
#include "generator/api/program_builder.hpp"

namespace clhunt::generator {

// Adds so many copies of a thread that follows one of the named profiles.
void add_idiom(ProgramBuilder& builder, ApiProfile profile, size_t copies);
// Adds a thread whose user events set and release one another in their callbacks. It must be the
// only thread.
void add_callback_chain(ProgramBuilder& builder);
// Adds a thread that touches a few places of a buffer of up to 4 GiB and a bit.
void add_large_buffer(ProgramBuilder& builder);

}  // namespace clhunt::generator
