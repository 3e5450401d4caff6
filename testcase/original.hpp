// A case before its includes are copied in, for patches against the user's own file.
#pragma once

#include "testcase/load.hpp"

namespace clhunt::testcase {

struct OriginalCase {
  std::string name;
  std::filesystem::path source_file;  // in which `test.source` starts at `test.source_line`
  Case test;                          // with its #include lines and -I options
  std::vector<std::string> remarks;   // these two as in NamedCase
  bool options_unknown = false;
};

// load_cases is this, followed by inline_includes(test, source_file) from testcase/includes.hpp.
std::vector<OriginalCase> load_originals(const std::filesystem::path& path,
                                         const Overrides& overrides = {});

}  // namespace clhunt::testcase
