#pragma once

#include "syntax/tree.hpp"

namespace clhunt::syntax {

// Adds a doubt for each thing that Clang accepts without a word, but the specification does not.
void add_silent_doubts(Tree& tree);

}  // namespace clhunt::syntax
