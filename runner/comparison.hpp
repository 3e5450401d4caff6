#pragma once

#include <span>
#include <string_view>

#include "runner/result.hpp"
#include "runner/transfer.hpp"
#include "testcase/case.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::runner {

Mismatch mismatch_at(const std::string& name, const Elements& after, size_t lane,
                     const Allowed& allowed);

// Turns a passing `result` into a memory error or a wrong result where the kernel's memory, one
// entry for each binding, or what it printed is not as the case expects. Fills in the outputs.
void compare_output(const KernelRun& test, std::span<const testcase::Binding> bindings,
                    std::span<const Aftermath> memory, std::string_view printed, Result& result);

// Whether some of the expected text is missing, and nothing else was printed.
bool is_cut_short(const std::vector<std::string>& expected, const std::string& printed);

}  // namespace clhunt::runner
