// A case as the text of one .cl file. docs/case-format.md describes it.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::testcase {

class DataReader;

// `text` is a decoded file, with or without a header. Throws InputError, whose message
// starts with `file_name` and the line. `remarks` gains a sentence for each line that has no
// effect, though it may have been meant to. Without `data`, a line with file= is an error.
Case parse_case(std::string_view text, std::string_view file_name = "case",
                std::vector<std::string>* remarks = nullptr, DataReader* data = nullptr);

// The data files of a case, by the argument's name and relative to the case's folder.
struct DataFiles {
  std::map<std::string, std::string> arguments;
  std::map<std::string, std::string> expectations;
  std::map<std::string, std::string> got;
  std::optional<std::string> module;
};

// What `files` names is written as file=NAME, whatever the case holds for it, so the caller need
// not have that data in memory. All else is listed, and without `files` the text stands alone.
// Left out are what the application got, unless it has a file, and what the oracle derived and is
// too long to list. Throws InputError if the text would be too large to read back.
//
// parse_case gives the case back with short lists, apart from `source_line`. A note with an empty
// key is a comment line that stood inside the header.
std::string format_case(const Case& test, const DataFiles& files = {});

// Asks `name_of` for each list that belongs in a file. data_store.hpp builds on this.
DataFiles name_data_files(const Case& test,
                          const std::function<std::string(const Elements&)>& name_of);

// A text to hash or compare, in which a long list stands as its hash. Without the case's output.
std::string format_digest(KernelRun test);

// The same run, with each list of values cut to the part that repeats.
KernelRun with_short_lists(KernelRun test);

// The `@outcome` line, with its line end.
std::string format_recorded(const RecordedOutcome& recorded);

// One lane as the header writes it.
std::string format_lane(Scalar scalar, uint64_t bits);
std::string format_allowed(Scalar scalar, const Allowed& allowed);

}  // namespace clhunt::testcase
