// From the paths on a command line to cases that are ready to run.
#pragma once

#include <functional>

#include "diagnosis/examine.hpp"
#include "testcase/load.hpp"

namespace clhunt::tools {

// diagnosis::prepare, which also shows what was inferred and puts the case's name into an error.
diagnosis::Prepared prepare_and_show(syntax::Frontend& frontend, const testcase::NamedCase& named,
                                     const Capabilities& device);

using CaseVisitor = std::function<void(const std::string& name, const diagnosis::Prepared&)>;

// Visits each case of these files and folders, and each kernel of a file that has several. Without
// a device, the oracle is not asked. A case that cannot be read is named on standard error and
// passed over; then the result is false.
bool for_each_case(const std::vector<std::string>& paths, const testcase::Overrides& overrides,
                   const std::optional<Capabilities>& device, const CaseVisitor& visit);

// Nothing if the oracle ran every group.
std::optional<std::string> describe_sample(const oracle::Judgement& judgement);

}  // namespace clhunt::tools
