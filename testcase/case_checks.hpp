// What must hold for a case from any format. Each check throws InputError.
#pragma once

#include "testcase/case.hpp"

namespace clhunt::testcase {

void check_launch(const Launch& launch);
void check_argument_limits(const std::vector<Argument>& arguments);
// Only this one puts a position into its message.
void check_source(const KernelRun& test, std::string_view file_name);

}  // namespace clhunt::testcase
