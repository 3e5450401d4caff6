// A case as the text of one .cl file. docs/case-format.md describes it.
#pragma once

#include <string>
#include <string_view>

#include "corpus/case.hpp"

namespace clhunt::corpus {

// `text` is UTF-8 with LF line ends, with or without a header. Throws InputError, whose message
// starts with `file_name` and the line.
Case parse_case(std::string_view text, std::string_view file_name = "case");

// parse_case gives the same case back, apart from `source_line`.
std::string format_case(const Case& test);

// One lane as the header writes it.
std::string format_lane(Scalar scalar, uint64_t bits);
std::string format_allowed(Scalar scalar, const Allowed& allowed);

}  // namespace clhunt::corpus
