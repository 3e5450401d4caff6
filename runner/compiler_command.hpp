// The shell command of --compiler or --spirv, run on one program.
#pragma once

#include "runner/result.hpp"
#include "runner/sandbox.hpp"

namespace clhunt::runner {

// The name is ours, so no file name of a user's ever reaches the shell.
inline constexpr std::string_view kModuleName = "kernel.spv";

bool takes_options(std::string_view command);

// In the command, {} is the source or the module, {options} its options, and {out} kModuleName.
Prisoner compiler_for(const std::string& command, const KernelRun& program);

// Waits for the compiler in `sandbox`. Throws InputError if the shell cannot run it.
Result await_compiler(Sandbox& sandbox, const std::string& command, const KernelRun& program,
                      const Limits& limits);

}  // namespace clhunt::runner
