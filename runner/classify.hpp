// From what happened in a sandbox to an outcome with its title and signature.
#pragma once

#include <string_view>

#include "runner/ending.hpp"
#include "runner/result.hpp"

namespace clhunt::runner {

// `ending.err` is all that the driver wrote during the test. protocol::Done gives a pass.
Result classify(const Ending& ending);

// Makes `result` a failure. Results with the same outcome and `cause` get the same signature.
void blame_driver(Result& result, Outcome outcome, std::string title, std::string_view cause);

// Makes a failure into an outcome that is none. Its phase and log stay.
void excuse_driver(Result& result, Outcome outcome, std::string title);

}  // namespace clhunt::runner
