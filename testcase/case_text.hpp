// A case as the text of one .cl file. docs/case-format.md describes it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::testcase {

// `text` is a decoded file, with or without a header. Throws InputError, whose message
// starts with `file_name` and the line. `remarks` gains a sentence for each line that has no
// effect, though it may have been meant to.
Case parse_case(std::string_view text, std::string_view file_name = "case",
                std::vector<std::string>* remarks = nullptr);

// parse_case gives the case back with short lists, apart from `source_line`. A note with an empty
// key is a comment line that stood inside the header.
std::string format_case(const Case& test);

// The same run, with each list of values cut to the part that repeats.
KernelRun with_short_lists(KernelRun test);

// The `@outcome` line, with its line end.
std::string format_recorded(const RecordedOutcome& recorded);

// One lane as the header writes it.
std::string format_lane(Scalar scalar, uint64_t bits);
std::string format_allowed(Scalar scalar, const Allowed& allowed);

}  // namespace clhunt::testcase
