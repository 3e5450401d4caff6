#include "testcase/header_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "testcase/line_settings.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// Word processors and web pages leave no-break spaces behind.
std::string with_plain_spaces(std::string_view line) {
  std::string plain;
  while (!line.empty()) {
    const size_t space = static_cast<unsigned char>(line[0]) < 0x80 ? 0 : leading_space(line);
    plain += space > 0 ? ' ' : line[0];
    line.remove_prefix(std::max<size_t>(space, 1));
  }
  return plain;
}

std::optional<HeaderLine> read_keyed_line(std::string_view raw) {
  if (raw.find('@') == kNowhere) return std::nullopt;
  const std::string line = with_plain_spaces(raw);
  std::string_view rest = trim(line);
  if (!rest.starts_with("//")) return std::nullopt;
  rest = trim(rest.substr(2));
  if (!rest.starts_with('@')) return std::nullopt;
  rest = trim(rest.substr(1));
  const std::string_view name =
      rest.substr(0, rest.starts_with('+') ? 1 : rest.find_first_of(" \t:="));
  if (name.empty()) return std::nullopt;
  const std::optional<Key> key = kKeyNames.parse(lower_case(name));
  rest = trim(rest.substr(name.size()));
  if (key && (rest.starts_with(':') || rest.starts_with('='))) rest = trim(rest.substr(1));
  // These are common words, and so are notes unless the rest of the line fits.
  if ((key == Key::Source && !rest.empty()) || (key == Key::Got && !names_data_file(rest)))
    return HeaderLine{{}, std::string(name), std::string(rest)};
  return HeaderLine{key, std::string(name), std::string(rest)};
}

// Whether the line holds only comments and blanks. `in_block` carries /* */ across lines.
bool is_all_comment(std::string_view line, bool& in_block) {
  while (true) {
    if (in_block) {
      const size_t close = line.find("*/");
      if (close == kNowhere) return true;
      line.remove_prefix(close + 2);
      in_block = false;
    }
    line.remove_prefix(leading_space(line));
    if (!line.starts_with("/*")) return line.empty() || line.starts_with("//");
    line.remove_prefix(2);
    in_block = true;
  }
}

// The lines that are not blank, from the first keyed one to the first code.
std::vector<HeaderLine> read_opening_lines(std::string_view text) {
  std::vector<HeaderLine> lines;
  bool in_block = false;
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const size_t begin = text.size() - rest.size();
    const std::string_view raw = take_line(rest);
    std::optional<HeaderLine> line = in_block ? std::nullopt : read_keyed_line(raw);
    if (!line && !is_all_comment(raw, in_block)) break;
    if (!line && (lines.empty() || trim(raw).empty())) continue;
    if (!line) line = HeaderLine{.text = std::string(raw)};
    line->line = number;
    line->begin = begin;
    line->end = text.size() - rest.size();
    lines.push_back(std::move(*line));
    if (lines.back().key == Key::Source) break;
  }
  return lines;
}

void drop_lines_below_header(std::vector<HeaderLine>& lines) {
  size_t kept = lines.size();
  while (kept > 0 && !lines[kept - 1].key && lines[kept - 1].name != "+") --kept;
  while (kept > 0 && kept < lines.size() && !lines[kept].name.empty() &&
         lines[kept].begin == lines[kept - 1].end) {
    ++kept;
  }
  lines.resize(kept);
}

bool holds_free_text(const HeaderLine& line) {
  return !line.key || line.key == Key::Options || line.key == Key::Printed ||
         line.key == Key::Outcome || line.key == Key::Earlier;
}

// The place of a single space at which a line can break, as late as `width` allows.
size_t find_break(std::string_view text, size_t width) {
  size_t best = kNowhere;
  for (size_t at = text.find(' ', 1); at != kNowhere && at + 1 < text.size();
       at = text.find(' ', at + 1)) {
    if (at > width && best != kNowhere) break;
    const std::string_view before = text.substr(0, at);
    const bool splices = before.ends_with('\\') || before.ends_with("?\?/");
    if (!splices && !before.ends_with(' ') && text[at + 1] != ' ') best = at;
  }
  return best;
}

}  // namespace

Header find_header(std::string_view text) {
  std::vector<HeaderLine> lines = read_opening_lines(text);
  drop_lines_below_header(lines);
  if (std::ranges::none_of(lines, [](const HeaderLine& line) { return line.key.has_value(); })) {
    return {};
  }
  Header header{.begin = lines.front().begin, .end = lines.back().end};
  std::optional<size_t> open;  // the line that `@+` continues
  for (HeaderLine& line : lines) {
    const bool continues = line.name == "+" && open;
    std::string remark;
    if (!holds_free_text(continues ? header.lines[*open] : line) && !line.name.empty()) {
      const size_t slashes = std::min(line.text.find("//"), line.text.size());
      remark = line.text.substr(slashes);
      line.text = std::string(trim(std::string_view(line.text).substr(0, slashes)));
    }
    const int number = line.line;
    if (continues) {
      HeaderLine& above = header.lines[*open];
      if (!above.text.empty() && !line.text.empty()) above.text += ' ';
      above.text += line.text;
      above.end = line.end;
    } else {
      if (!line.name.empty()) open = header.lines.size();
      header.lines.push_back(std::move(line));
    }
    if (!remark.empty()) header.lines.push_back({.text = std::move(remark), .line = number});
  }
  return header;
}

std::optional<size_t> find_keyed_line(std::string_view source, std::optional<Key> wanted) {
  for (std::string_view rest = source; !rest.empty();) {
    const size_t begin = source.size() - rest.size();
    const auto line = read_keyed_line(take_line(rest));
    if (line && (wanted ? line->key == wanted : line->key || line->name == "+")) return begin;
  }
  return std::nullopt;
}

std::string format_header_line(std::string_view name, std::string_view text) {
  constexpr size_t kColumns = 100;
  if (text.empty()) return fmt::format("// @{}\n", name);
  std::string lines;
  for (; !text.empty(); name = "+") {
    const size_t width = kColumns - std::min(kColumns, name.size() + sizeof "// @");
    const std::string_view piece = text.size() <= width || name == kKeyNames.name(Key::Got)
                                       ? text
                                       : text.substr(0, find_break(text, width));
    lines += fmt::format("// @{} {}\n", name, piece);
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
  }
  return lines;
}

std::string format_free_text(std::string_view text) {
  std::string quoted = quote(text);
  const bool has_escapes = quoted.size() != text.size() + 2 + std::ranges::count(text, '"') +
                                                std::ranges::count(text, '\\');
  const bool plain =
      !has_escapes && text == trim(text) && !text.ends_with('\\') && parse_free_text(text) == text;
  return plain ? std::string(text) : quoted;
}

std::string parse_free_text(std::string_view text) {
  std::string_view rest = text;
  std::optional<std::string> decoded = take_quoted(rest);
  const bool needed_quotes =
      decoded && rest.empty() && (decoded->size() + 2 != text.size() || *decoded != trim(*decoded));
  return needed_quotes ? std::move(*decoded) : std::string(text);
}

}  // namespace clhunt::testcase
