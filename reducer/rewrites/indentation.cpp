#include "reducer/rewrites/indentation.hpp"

#include <algorithm>

#include "testcase/words.hpp"

namespace clhunt::reducer {

std::string indent_at(const ParsedCase& parsed, uint32_t offset) {
  const std::string& source = parsed.test().source;
  const size_t start = offset == 0 ? 0 : source.find_last_of("\r\n", offset - 1) + 1;
  return source.substr(start, source.find_first_not_of(" \t", start) - start);
}

bool starts_line(const ParsedCase& parsed, uint32_t offset) {
  const std::string_view before = std::string_view(parsed.test().source).substr(0, offset);
  const size_t last = before.find_last_not_of(" \t");
  return last == std::string_view::npos || before[last] == '\n' || before[last] == '\r';
}

std::string indent_unit(const ParsedCase& parsed) {
  for (const StmtId id : parsed.statements()) {
    std::string indent = indent_at(parsed, parsed.range(id).begin);
    if (!indent.empty()) return indent;
  }
  return "  ";
}

Range inside_of(const ParsedCase& parsed, StmtId body) {
  const Range whole = parsed.range(body);
  if (parsed[body].kind != StmtKind::Block || parsed[body].place.in_macro) return whole;
  const std::string& source = parsed.test().source;
  const auto begin = static_cast<uint32_t>(source.find_first_not_of(" \t\r\n", whole.begin + 1));
  const auto end = static_cast<uint32_t>(source.find_last_not_of(" \t\r\n", whole.end - 2) + 1);
  return {begin, std::max(begin, end)};
}

std::string reindented(const ParsedCase& parsed, std::string_view text, uint32_t offset,
                       const std::string& indent) {
  const std::string old_indent = indent_at(parsed, offset);
  std::string lines;
  while (!text.empty()) {
    std::string_view line = testcase::take_line(text);
    // After a backslash, blanks may be part of a string.
    const bool is_indented =
        lines.empty() || (line.starts_with(old_indent) && !lines.ends_with("\\\n"));
    if (!lines.empty() && is_indented) line.remove_prefix(old_indent.size());
    lines.append(is_indented && !line.empty() ? indent : "").append(line) += '\n';
  }
  return lines;
}

}  // namespace clhunt::reducer
