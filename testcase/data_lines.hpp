// Writes the header lines that hold a case's data: @arg, @expect and @got.
#pragma once

#include "testcase/case_text.hpp"

namespace clhunt::testcase {

// `test` has short lists. Throws InputError if they are too long for a file of text.
std::string format_data_lines(const KernelRun& test, const DataFiles& files);

}  // namespace clhunt::testcase
