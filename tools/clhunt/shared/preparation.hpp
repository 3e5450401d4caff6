// diagnosis/inputs.hpp, with its remarks, errors and inferred launches shown on standard error.
#pragma once

#include "diagnosis/diagnosis.hpp"

namespace clhunt::tools {

diagnosis::Prepared prepare_and_show(syntax::Frontend& frontend, const testcase::NamedCase& named,
                                     const Capabilities& device);

using CaseVisitor = std::function<void(const std::string& name, const diagnosis::Prepared&)>;

// False if a case could not be read.
bool for_each_case(const std::vector<std::string>& paths, const testcase::Overrides& overrides,
                   const std::optional<Capabilities>& device, const CaseVisitor& visit);

// Empty for a host-API program.
std::string kernel_name(const Case& test);

// Nothing if the oracle ran every group.
std::optional<std::string> describe_sample(const oracle::Judgement& judgement);

}  // namespace clhunt::tools
