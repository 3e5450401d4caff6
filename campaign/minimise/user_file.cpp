#include "campaign/minimise/user_file.hpp"

#include <algorithm>
#include <charconv>

#include "corpus/directives.hpp"
#include "corpus/encoding.hpp"
#include "corpus/files.hpp"
#include "corpus/header_lines.hpp"
#include "reducer/source/options.hpp"

namespace clhunt::campaign {

UserFile::UserFile(const corpus::OriginalCase& original, const Case& loaded)
    : original_(original.test),
      loaded_(loaded),
      name_(original.source_file.filename()),
      text_(corpus::read_file(original.source_file)),
      has_crlf_(text_.find("\r\n") != std::string::npos) {
  // The loader ends every source with a line end, which the file may lack.
  std::string source = original_.source;
  while (source.ends_with('\n')) source.pop_back();
  holds_source_ = text_.find(with_line_ends(source)) != std::string::npos;
  if (holds_source_) return;
  name_ = original.source_file.stem().string() + ".extracted.cl";
  text_ = original_.source;
  has_crlf_ = false;
}

std::string UserFile::with_line_ends(const std::string& text) const {
  std::string converted;
  for (const char c : text) {
    if (c == '\n' && has_crlf_) converted += '\r';
    converted += c;
  }
  return converted;
}

// Follows the #line directives that the loader wrote. The first one names the user's file.
std::optional<uint32_t> UserFile::own_offset(uint32_t loaded_offset) const {
  const std::string_view loaded = loaded_.source;
  if (loaded == original_.source) return loaded_offset;
  std::vector<corpus::Directive> marks = corpus::find_directives(loaded).list;
  std::erase_if(marks, [&](const corpus::Directive& mark) {
    return mark.name != "line" || mark.end >= loaded_offset;
  });
  const auto file_of = [](const corpus::Directive& mark) {
    return mark.operand.substr(mark.operand.find(' ') + 1);
  };
  if (marks.empty() || file_of(marks.back()) != file_of(marks.front())) return {};
  const corpus::Directive& mark = marks.back();
  ptrdiff_t line = 0;
  std::from_chars(mark.operand.data(), mark.operand.data() + mark.operand.size(), line);
  line += std::ranges::count(loaded.substr(mark.end, loaded_offset - mark.end), '\n') - 1;
  size_t start = 0;
  for (; line > original_.source_line; --line) start = original_.source.find('\n', start) + 1;
  const size_t offset = start + loaded_offset - (loaded.rfind('\n', loaded_offset - 1) + 1);
  if (offset > original_.source.size()) return {};
  return static_cast<uint32_t>(offset);
}

// Rewrites the header's line, keeping the -I options that loading took out.
std::string UserFile::with_options(const std::string& options) const {
  std::string all = reducer::options_without(
      original_.options, [](const corpus::Option& option) { return option.flag != "-I"; });
  corpus::append_option(all, options);
  const std::string line = all.empty() ? "" : with_line_ends("// @options " + all + "\n");
  const size_t start = text_.starts_with(corpus::kUtf8Mark) ? corpus::kUtf8Mark.size() : 0;
  const std::vector<corpus::HeaderLine> lines =
      corpus::find_header(std::string_view(text_).substr(start)).lines;
  std::string text = text_;
  if (const auto old = std::ranges::find(lines, corpus::Key::Options, &corpus::HeaderLine::key);
      old != lines.end()) {
    text.replace(start + old->begin, old->end - old->begin, line);
  } else if (const auto first =
                 std::ranges::find(lines, corpus::Key::Version, &corpus::HeaderLine::key);
             first != lines.end()) {
    text.insert(start + first->end, line);
  }
  return text;
}

std::optional<reducer::Patch> UserFile::patch_for(const reducer::Rewrite& rewrite) const {
  if (rewrite.options) return reducer::make_patch(name_, text_, with_options(*rewrite.options));
  reducer::Edits edits;
  for (const reducer::Edit& edit : rewrite.edits) {
    const auto begin = own_offset(edit.range.begin);
    const auto end = own_offset(edit.range.end);
    if (!begin || !end || *end < *begin) return {};
    edits.push_back({{*begin, *end}, edit.text});
    if (edits.back().range.in(original_.source) != edit.range.in(loaded_.source)) return {};
  }
  const auto trimmed = [this](std::string source) {
    while (source.ends_with('\n')) source.pop_back();
    return with_line_ends(source);
  };
  const std::string before = trimmed(original_.source);
  std::string patched = text_;
  patched.replace(text_.find(before), before.size(),
                  trimmed(reducer::apply_edits(original_.source, edits)));
  return reducer::make_patch(name_, text_, patched);
}

}  // namespace clhunt::campaign
