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

// The lists that are too long for the program's text, and that it reads from files.
struct CDataFiles {
  size_t most_listed = 0;
  std::vector<Elements> files;
  std::string loads;  // the statements that read them
};

// The definition of the Array `variable`, for the argument called `name`.
std::string c_array(const std::string& variable, std::string_view name, const Elements& data,
                    CDataFiles& files);
// The definition of `variable`_expected.
std::string c_expected(const std::string& variable, const Elements& layout,
                       const Expectation& expectation, CDataFiles& files);

}  // namespace clhunt::testcase
