// Reads a failure without asking the driver: how grave it is, and what to call it.
#pragma once

#include "diagnosis/experiments/evidence.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::diagnosis {

// `test` is complete, and `result` is how it has just failed. Gives evidence without answers, whose
// result has a title that says what is wrong.
Evidence assess(syntax::Frontend& frontend, const Case& test, runner::Result result,
                const Capabilities& device);

}  // namespace clhunt::diagnosis
