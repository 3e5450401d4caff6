// Comments that look like header lines but are not read as such: a misspelt key, or a key in a
// block comment or beside code. To pass over one would silently change the test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "testcase/header_lines.hpp"

namespace clhunt::testcase {

struct UnreadKey {
  int line = 0;
  std::string complaint;
  bool is_error = false;  // otherwise it may well be documentation, and a remark will do
};

// `header` is that of `text`, and `arguments` are those that it gives.
std::vector<UnreadKey> find_unread_keys(std::string_view text, const Header& header,
                                        const Case& test);

}  // namespace clhunt::testcase
