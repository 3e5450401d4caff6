// A case's text and numbers as C definitions, for the types in c_runtime.hpp.
#pragma once

#include <string>
#include <string_view>

#include "testcase/argument.hpp"
#include "testcase/expectation.hpp"

namespace clhunt::testcase {

std::string c_string(std::string_view text);
// One literal for each line, each on a new line of its own.
std::string c_string_lines(std::string_view text);

// Defines the Array `variable`.
std::string c_array(const std::string& variable, std::string_view name, const Elements& data);
// Defines the Expected `variable`_expected.
std::string c_expected(const std::string& variable, Scalar scalar,
                       const std::vector<Allowed>& lanes);

}  // namespace clhunt::testcase
