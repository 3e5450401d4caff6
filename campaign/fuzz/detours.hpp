// Steering turns away the kernels that would meet a frequent bug, and so hides what lies behind
// that bug. Some of them run with its cure on instead.
#pragma once

#include "campaign/fuzz/test_choice.hpp"

namespace clhunt::campaign {

// Puts on the cures of the floods that the candidate would meet, and says whether there were any.
// Its traits are then named after the cures, so that steering learns about such tests apart.
bool step_round_floods(Job& job, size_t target, ChosenTest& candidate);

}  // namespace clhunt::campaign
