#pragma once

#include <optional>

#include "runner/result.hpp"
#include "runner/target.hpp"
#include "testcase/case.hpp"

namespace clhunt::runner {

// `unsupported` or `invalid` where the case cannot be run on the target; otherwise nothing.
std::optional<Result> refusal(const Case& whole, const Target& target);

}  // namespace clhunt::runner
