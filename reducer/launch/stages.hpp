// The stages of launch_first.cpp. Each offers its candidates to `progress`.
#pragma once

#include "reducer/launch/progress.hpp"

namespace clhunt::reducer {

// In failing_items.cpp.

// One group with data of no interest, which is enough for a crash in the compiler.
bool shed_all_data(Progress& progress);
// To the failing group, then to its failing work-items, and then near to the launch's origin.
void narrow_launch(Progress& progress);

// In plain_data.cpp.

// Gives each argument memory of its own.
void unshare_memory(Progress& progress);
// To the bytes that the launch uses.
void trim_data(Progress& progress);
// Turns the values that the failure does not need into 0, and then into 1.
void make_values_plain(Progress& progress);

}  // namespace clhunt::reducer
