// Bisects over the passes of a driver's compiler, where the table of switches says how.
#pragma once

#include <optional>
#include <string>

#include "diagnosis/experiments/lab.hpp"

namespace clhunt::diagnosis {

// The pass with which the failure sets in. That is only a suspect: it may just uncover the fault of
// another. Nothing if the failure needs none of the passes that can be skipped.
std::optional<std::string> bisect_passes(Lab& lab, const Bisection& recipe, const Subject& subject,
                                         const runner::Result& failure, double rate);

}  // namespace clhunt::diagnosis
