// Finds the group of a large launch that is responsible for one value of the output.
#pragma once

#include <functional>
#include <optional>

#include "syntax/tree.hpp"
#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::oracle {

// The number of a group that writes this lane of the buffer or image, as Limits::groups takes it.
// Nothing if none does, or none was found in a few times the steps that a launch may take.
std::optional<size_t> find_writing_group(const syntax::Tree& tree, const KernelRun& test,
                                         const Capabilities& device, std::string_view argument,
                                         size_t lane,
                                         const std::function<bool()>& should_stop = {});

}  // namespace clhunt::oracle
