// Makes the changed case of an experiment. No driver is asked.
#pragma once

#include <variant>

#include "diagnosis/experiments/experiment.hpp"
#include "runner/target.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::diagnosis {

// Those of the kinds Plainer and Rewrite that apply, the rewrites from the narrowest on.
std::vector<Experiment> changes_of(syntax::Frontend& frontend, const Subject& subject,
                                   const runner::Target& target);

// Answer::Absent or Answer::Silent where there is no case to run.
std::variant<Subject, Answer> with_change(syntax::Frontend& frontend, Subject subject,
                                          const Experiment& experiment,
                                          const runner::Target& target);

}  // namespace clhunt::diagnosis
