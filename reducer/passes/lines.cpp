// Erases a line, whatever it holds.

#include <algorithm>

#include "reducer/passes/pass.hpp"

namespace clhunt::reducer {

Changes drop_lines(const ParsedCase& parsed) {
  const std::string& source = parsed.test().source;
  Changes changes;
  for (size_t begin = 0, end = 0; begin < source.size(); begin = end) {
    end = std::min(source.find('\n', begin), source.size() - 1) + 1;
    const Range line = {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
    const std::string text = parsed.text(line);
    const bool is_balanced = std::ranges::count(text, '{') == std::ranges::count(text, '}');
    const bool has_tokens = !parsed.tokens_in(line).empty();
    changes.push_back({.edits = {{line, ""}},
                       .bonus = 0.3,
                       .risk = is_balanced ? 1.0 : 10.0,
                       .variant = has_tokens ? "" : text});
  }
  return changes;
}

}  // namespace clhunt::reducer
