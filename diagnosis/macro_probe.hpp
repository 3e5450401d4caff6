// A driver may define macros of its own, and give __OPENCL_VERSION__ any value. Where a source asks
// about such a macro, the oracle may have judged other code than the driver has built. The probe is
// a small kernel that writes down how those macros are set.
#pragma once

#include "runner/runner.hpp"
#include "syntax/frontend.hpp"
#include "testcase/case.hpp"

namespace clhunt::diagnosis {

// The names that the source's #if lines test, and the macros in it whose value is the device's.
std::vector<std::string> macros_asked_about(std::string_view source);

// It expects what the oracle assumes. Nothing if the source asks about no macro.
std::optional<Case> macro_probe_for(syntax::Frontend& frontend, const KernelRun& test,
                                    const Capabilities& device);

std::optional<std::string> macro_that_differs(runner::Runner& runner, const Case& probe);

}  // namespace clhunt::diagnosis
