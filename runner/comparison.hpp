#pragma once

#include <span>
#include <string_view>

#include "runner/protocol.hpp"
#include "runner/result.hpp"
#include "testcase/case.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::runner {

// Turns a passing `result` into a memory error or a wrong result where the kernel's memory, one
// entry for each binding, or what it printed is not as the case expects. The memory moves
// into the result's outputs.
void compare_output(const KernelRun& test, std::span<const testcase::Binding> bindings,
                    std::span<protocol::Memory> memory, std::string_view printed, Result& result);

// Whether some of the expected text is missing, and nothing else was printed.
bool is_cut_short(const std::vector<std::string>& expected, const std::string& printed);

}  // namespace clhunt::runner
