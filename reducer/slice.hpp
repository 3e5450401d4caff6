// Cuts a kernel down to what one of its outputs depends on, without asking any driver.
#pragma once

#include <optional>
#include <string_view>

#include "syntax/frontend.hpp"
#include "testcase/case.hpp"

namespace clhunt::reducer {

// A defined case in which the buffer `output` must end just as it does in `test`. Nothing if no
// such case is found that is markedly shorter. `test` is complete and stands alone.
std::optional<KernelRun> slice_for_output(syntax::Frontend& frontend, const KernelRun& test,
                                          std::string_view output, const Capabilities& device);

}  // namespace clhunt::reducer
