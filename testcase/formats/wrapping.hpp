#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clhunt::testcase {

// `start`, then the words with a blank before each. `line_break` goes wherever a line would pass
// column 96, which leaves room for what ends it.
inline std::string wrap_words(std::string start, const std::vector<std::string>& words,
                              std::string_view line_break) {
  constexpr size_t kColumns = 96;
  size_t column = start.size();
  for (const std::string& word : words) {
    if (column + 1 + word.size() > kColumns) {
      start += line_break;
      column = line_break.size() - line_break.rfind('\n') - 1;
    }
    start += ' ' + word;
    column += 1 + word.size();
  }
  return start;
}

}  // namespace clhunt::testcase
