#include "reducer/rewrites/patch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <vector>

namespace clhunt::reducer {
namespace {

constexpr size_t kContextLines = 3;
constexpr size_t kLargestTable = 16'000'000;

using TextLines = std::span<const std::string_view>;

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

void mark_all(TextLines lines, char mark, std::vector<DiffLine>& diff) {
  for (const std::string_view line : lines) diff.push_back({mark, line});
}

// By the longest common subsequence, where its table is small enough.
void align(TextLines before, TextLines after, std::vector<DiffLine>& diff) {
  size_t row = 0;
  size_t column = 0;
  if (before.size() * after.size() <= kLargestTable) {
    std::vector common(before.size() + 1, std::vector<uint32_t>(after.size() + 1));
    for (size_t i = before.size(); i-- > 0;) {
      for (size_t j = after.size(); j-- > 0;) {
        common[i][j] = before[i] == after[j] ? common[i + 1][j + 1] + 1
                                             : std::max(common[i + 1][j], common[i][j + 1]);
      }
    }
    while (row < before.size() && column < after.size()) {
      if (before[row] == after[column]) {
        diff.push_back({' ', before[row++]});
        ++column;
      } else if (common[row + 1][column] >= common[row][column + 1]) {
        diff.push_back({'-', before[row++]});
      } else {
        diff.push_back({'+', after[column++]});
      }
    }
  }
  mark_all(before.subspan(row), '-', diff);
  mark_all(after.subspan(column), '+', diff);
}

std::vector<DiffLine> diff_lines(TextLines before, TextLines after) {
  const size_t head = std::ranges::mismatch(before, after).in1 - before.begin();
  const size_t tail = std::mismatch(before.rbegin(), before.rend() - static_cast<ptrdiff_t>(head),
                                    after.rbegin(), after.rend() - static_cast<ptrdiff_t>(head))
                          .first -
                      before.rbegin();
  std::vector<DiffLine> diff;
  mark_all(before.first(head), ' ', diff);
  align(before.subspan(head, before.size() - head - tail),
        after.subspan(head, after.size() - head - tail), diff);
  mark_all(before.last(tail), ' ', diff);
  return diff;
}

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
  const std::vector<DiffLine> diff = diff_lines(split_lines(before), split_lines(after));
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
