#include "reducer/rewrites/indentation.hpp"

#include <algorithm>

namespace clhunt::reducer {

std::string indent_at(const Program& program, uint32_t offset) {
  const std::string& source = program.test().source;
  const size_t start = offset == 0 ? 0 : source.rfind('\n', offset - 1) + 1;
  return source.substr(start, source.find_first_not_of(" \t", start) - start);
}

std::string indent_unit(const Program& program) {
  for (const StmtId id : program.statements()) {
    std::string indent = indent_at(program, program.range(id).begin);
    if (!indent.empty()) return indent;
  }
  return "  ";
}

Range inside_of(const Program& program, StmtId body) {
  const Range whole = program.range(body);
  if (program[body].kind != StmtKind::Block || program[body].place.in_macro) return whole;
  const std::string& source = program.test().source;
  const auto begin = static_cast<uint32_t>(source.find_first_not_of(" \t\n", whole.begin + 1));
  const auto end = static_cast<uint32_t>(source.find_last_not_of(" \t\n", whole.end - 2) + 1);
  return {begin, std::max(begin, end)};
}

std::string reindented(const Program& program, std::string_view text, uint32_t offset,
                       const std::string& indent) {
  const std::string old_indent = indent_at(program, offset);
  std::string lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    const bool is_indented = lines.empty() || line.starts_with(old_indent);
    if (!lines.empty() && is_indented) line.remove_prefix(old_indent.size());
    lines.append(is_indented && !line.empty() ? indent : "").append(line) += '\n';
  }
  return lines;
}

}  // namespace clhunt::reducer
