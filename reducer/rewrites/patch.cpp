#include "reducer/rewrites/patch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <span>
#include <vector>

namespace clhunt::reducer {
namespace {

constexpr size_t kContextLines = 3;

struct DiffLine {
  char mark;  // ' ', '-' or '+'
  std::string_view text;
};

// Each with its line end.
std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

std::vector<DiffLine> diff_lines(std::string_view before, std::string_view after) {
  dtl::Diff<std::string_view> script(split_lines(before), split_lines(after));
  script.compose();
  std::vector<DiffLine> diff;
  for (const auto& [text, edit] : script.getSes().getSequence()) {
    const char mark = edit.type == dtl::SES_ADD ? '+' : edit.type == dtl::SES_DELETE ? '-' : ' ';
    diff.push_back({mark, text});
  }
  // Removals go before additions. dtl's option for that takes quadratic time.
  for (auto change = diff.begin(); change != diff.end();) {
    const auto end = std::ranges::find(change + 1, diff.end(), ' ', &DiffLine::mark);
    std::stable_partition(change, end, [](const DiffLine& line) { return line.mark != '+'; });
    change = end;
  }
  return diff;
}

// dtl's own hunks cannot mark a last line that has no line end.
std::string format_hunk(std::span<const DiffLine> diff, size_t begin, size_t end) {
  const auto side = [&](char other_mark) {
    const auto is_own = [&](const DiffLine& line) { return line.mark != other_mark; };
    const auto count = std::ranges::count_if(diff.subspan(begin, end - begin), is_own);
    return fmt::format(
        "{},{}", std::ranges::count_if(diff.first(begin), is_own) + (count > 0 ? 1 : 0), count);
  };
  std::string text = fmt::format("@@ -{} +{} @@\n", side('+'), side('-'));
  for (const DiffLine& line : diff.subspan(begin, end - begin)) {
    text += fmt::format("{}{}{}", line.mark, line.text,
                        line.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
  return text;
}

}  // namespace

Patch make_patch(std::string_view file_name, std::string_view before, std::string_view after) {
  const std::vector<DiffLine> diff = diff_lines(before, after);
  std::vector<std::pair<size_t, size_t>> hunks;
  Patch patch;
  for (size_t index = 0; index < diff.size(); ++index) {
    if (diff[index].mark == ' ') continue;
    ++patch.lines;
    const size_t begin = index - std::min(index, kContextLines);
    if (hunks.empty() || hunks.back().second < begin) hunks.emplace_back(begin, 0);
    hunks.back().second = std::min(index + 1 + kContextLines, diff.size());
  }
  // After a name with blanks, `patch` looks for a tab.
  const std::string_view end = file_name.find(' ') == std::string_view::npos ? "" : "\t";
  if (!hunks.empty()) patch.text = fmt::format("--- {0}{1}\n+++ {0}{1}\n", file_name, end);
  for (const auto& [first, last] : hunks) patch.text += format_hunk(diff, first, last);
  return patch;
}

}  // namespace clhunt::reducer
