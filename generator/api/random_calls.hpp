#pragma once

#include "generator/api/sketchpad.hpp"

namespace clhunt::generator {

// Adds so many copies of a thread whose calls are drawn at random, from its own subset of all.
void add_random_thread(Sketchpad& pad, size_t copies);

}  // namespace clhunt::generator
