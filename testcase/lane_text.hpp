// Numbers as the header spells them. case_text.hpp declares the writers of single lanes.
// The readers throw InputError, without a position.
#pragma once

#include <string_view>
#include <vector>

#include "testcase/expectation.hpp"

namespace clhunt::testcase {

uint64_t parse_lane(Scalar scalar, std::string_view word);
Allowed parse_allowed(Scalar scalar, std::string_view word);

// Splits a list for `lane_count` lanes at blanks and commas. Refuses a list that is too long, and
// a comma that may be a decimal point or may group digits.
std::vector<std::string_view> split_values(std::string_view text, Scalar scalar, size_t lane_count);

// Up to three sizes, separated by blanks, commas or `x`.
std::vector<size_t> parse_sizes(std::string_view text);

}  // namespace clhunt::testcase
