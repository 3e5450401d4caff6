#pragma once

#include <vector>

#include "testcase/tokens.hpp"

namespace clhunt::reducer {

// For each token, whether a person would put a blank before it. `partners` pairs the brackets.
std::vector<bool> blanks_before(const std::vector<testcase::Token>& tokens,
                                const std::vector<size_t>& partners);

}  // namespace clhunt::reducer
