// Edge values for the arguments of one call, within the function's domain.
#pragma once

#include <optional>

#include "generator/kernel/builtins/probes.hpp"
#include "generator/random.hpp"

namespace clhunt::generator {

using CallArguments = std::vector<oracle::Value>;

// With `splat`, each argument has the same value in all its lanes.
CallArguments draw_arguments(Random& random, const Probe& probe, const oracle::Overload& overload,
                             bool splat = false);

// `valid`, with new values for the arguments that are not `kept`.
CallArguments redraw_arguments(Random& random, const Probe& probe, const oracle::Overload& overload,
                               const CallArguments& valid, const std::vector<bool>& kept);

}  // namespace clhunt::generator
