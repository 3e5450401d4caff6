#include "diagnosis/user_file.hpp"

#include <algorithm>
#include <charconv>

#include "reducer/source/options.hpp"
#include "testcase/directives.hpp"
#include "testcase/files.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {

namespace {

// The source without its last line ends, which a reader may have added.
std::string_view without_last_line_ends(std::string_view source) {
  return source.substr(0, source.find_last_not_of("\r\n") + 1);
}

// Nothing unless new lines can go there: a kernel of one line may be a host program's string.
std::optional<size_t> start_of(std::string_view source, std::string_view text) {
  source = without_last_line_ends(source);
  const size_t start = text.rfind(source);
  if (start == std::string_view::npos) return std::nullopt;
  const bool is_last = start + source.size() == without_last_line_ends(text).size();
  if (!is_last && source.find_first_of("\r\n") == std::string_view::npos) return std::nullopt;
  return start;
}

}  // namespace

UserFile::UserFile(const testcase::OriginalCase& original, const KernelRun& loaded)
    : original_(original.test.run()),
      loaded_(loaded),
      has_includes_(loaded.source != original_.source),
      marks_(testcase::find_directives(loaded.source).list),
      name_(original.source_file.filename()),
      file_(testcase::decode_file(testcase::read_file(original.source_file), name_)) {
  std::erase_if(marks_, [](const testcase::Directive& mark) { return mark.name != "line"; });
  const std::optional<size_t> start = start_of(original_.source, file_.text);
  holds_source_ = start.has_value();
  source_start_ = start.value_or(0);
  if (holds_source_) return;
  name_ = original.source_file.stem().string() + ".extracted.cl";
  file_ = {.text = original_.source};
}

// `patch` compares bytes, so the lines are those of the file in its own encoding.
reducer::Patch UserFile::patch_to(std::string text) const {
  return reducer::make_patch(name_, testcase::encode_file(file_),
                             testcase::encode_file({file_.encoding, std::move(text), file_.tail}));
}

// The loader wrote the #line directives, and the first one names the user's file. Null in any
// other.
const testcase::Directive* UserFile::own_mark_before(uint32_t loaded_offset) const {
  const auto next = std::ranges::lower_bound(marks_, loaded_offset, {}, &testcase::Directive::end);
  const auto file_of = [](const testcase::Directive& mark) {
    return mark.operand.substr(mark.operand.find(' ') + 1);
  };
  if (next == marks_.begin() || file_of(next[-1]) != file_of(marks_.front())) return nullptr;
  return &next[-1];
}

bool UserFile::holds(const reducer::Edits& edits) const {
  return !has_includes_ || std::ranges::all_of(edits, [&](const reducer::Edit& edit) {
    return own_mark_before(edit.range.begin) != nullptr;
  });
}

std::optional<uint32_t> UserFile::own_offset(uint32_t loaded_offset) const {
  if (!has_includes_) return loaded_offset;
  const testcase::Directive* own_mark = own_mark_before(loaded_offset);
  if (own_mark == nullptr) return {};
  const testcase::Directive& mark = *own_mark;
  const std::string_view loaded = loaded_.source;
  ptrdiff_t line = 0;
  std::from_chars(mark.operand.data(), mark.operand.data() + mark.operand.size(), line);
  line += testcase::line_at(loaded.substr(mark.end), loaded_offset - mark.end) - 2;
  std::string_view rest = original_.source;
  for (; line > original_.source_line; --line) testcase::take_line(rest);
  const size_t offset = original_.source.size() - rest.size() + loaded_offset -
                        (loaded.find_last_of("\r\n", loaded_offset - 1) + 1);
  if (offset > original_.source.size()) return {};
  return static_cast<uint32_t>(offset);
}

// Rewrites the header's line, keeping the -I options that loading took out.
std::string UserFile::with_options(const std::string& options) const {
  std::string all = reducer::options_without(
      original_.options, [](const testcase::Option& option) { return option.flag != "-I"; });
  testcase::append_option(all, options);
  const std::string line =
      all.empty() ? "" : "// @options " + all + std::string(testcase::line_end_at(file_.text));
  std::string text = file_.text;
  const std::vector<testcase::HeaderLine> lines = testcase::find_header(text).lines;
  if (const auto old = std::ranges::find(lines, testcase::Key::Options, &testcase::HeaderLine::key);
      old != lines.end()) {
    text.replace(old->begin, old->end - old->begin, line);
  } else if (const auto first =
                 std::ranges::find(lines, testcase::Key::Version, &testcase::HeaderLine::key);
             first != lines.end()) {
    text.insert(first->end, line);
  }
  return text;
}

std::optional<reducer::Patch> UserFile::patch_for(const reducer::Rewrite& rewrite) const {
  if (rewrite.options) return patch_to(with_options(*rewrite.options));
  reducer::Edits edits;
  for (const reducer::Edit& edit : rewrite.edits) {
    const auto begin = own_offset(edit.range.begin);
    const auto end = own_offset(edit.range.end);
    if (!begin || !end || *end < *begin) return {};
    edits.push_back({{*begin, *end}, edit.text});
    if (edits.back().range.in(original_.source) != edit.range.in(loaded_.source)) return {};
  }
  std::string patched = file_.text;
  patched.replace(source_start_, without_last_line_ends(original_.source).size(),
                  without_last_line_ends(reducer::apply_edits(original_.source, edits)));
  return patch_to(std::move(patched));
}

}  // namespace clhunt::diagnosis
