// What a target turns out to do, as opposed to what it says.
#pragma once

#include "runner/runner.hpp"

namespace clhunt::runner {

// It writes a 1 over a 0.
Case trivial_case();

// Removes from the target's capabilities what its compiler turns out not to accept. Throws
// InputError if that is everything.
void probe_features(Target& target);

// Launches the trivial case, and sets Launches::RunNothing if the device takes it and does nothing.
// On a CPU that would be a bug, so it is not asked.
void probe_launches(Target& target);

// Where a build without a launch ends, even with the program's binary asked for.
enum class BuildDepth : uint8_t { MachineCode, ShortOfMachineCode, Unknown };
BuildDepth depth_of_builds(const Target& target);

// What the user should know about a target that runs no kernels, as a sentence.
std::optional<std::string> caveat_about(const Target& target);

}  // namespace clhunt::runner
