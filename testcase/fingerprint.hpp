// Names for a case that follow from its contents.
#pragma once

#include "testcase/case.hpp"

namespace clhunt::testcase {

// Sixteen hex digits, equal for cases with the same tokens, build, launch and data.
std::string fingerprint(const Case& test);

// Letters, digits, `_` and `-` from the start of `text`, for a file name; "case" if it has none.
std::string file_stem_from(std::string_view text);

}  // namespace clhunt::testcase
