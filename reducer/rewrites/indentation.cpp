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
  return trimmed(parsed, {whole.begin + 1, whole.end - 1});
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

Range trimmed(const ParsedCase& parsed, Range text) {
  const auto is_blank = [&](uint32_t offset) {
    return std::string_view(" \t\r\n").find(parsed.test().source[offset]) != std::string_view::npos;
  };
  while (!text.empty() && is_blank(text.begin)) ++text.begin;
  while (!text.empty() && is_blank(text.end - 1)) --text.end;
  return text;
}

Edits wrapped(const ParsedCase& parsed, ExprId id, const std::string& opening) {
  const Range range = parsed.range(id);
  const Token before = parsed.token_before(range.begin);
  const bool joins = before.kind == TokenKind::Identifier && range_of(before).end == range.begin;
  return {insert_at(range.begin, (joins ? " " : "") + opening), insert_at(range.end, ")")};
}

std::string numbered_name(const ParsedCase& parsed, const std::string& stem, size_t earlier) {
  for (size_t number = 1;; ++number) {
    std::string name = number == 1 ? stem : stem + std::to_string(number);
    if (!parsed.has_word(name) && earlier-- == 0) return name;
  }
}

}  // namespace clhunt::reducer
