#include "syntax/edit.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace clhunt::syntax {

std::vector<size_t> effective_order(const Edits& edits) {
  std::vector<size_t> order(edits.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) {
    const Range range = edits[index].range;
    return std::tuple(range.begin, !range.empty(), -static_cast<int64_t>(range.end));
  });
  std::vector<size_t> effective;
  uint32_t done = 0;
  for (const size_t index : order) {
    const Range range = edits[index].range;
    if (range.begin < done || range.end < range.begin) continue;
    effective.push_back(index);
    done = range.end;
  }
  return effective;
}

std::string apply_edits(std::string_view source, const Edits& edits, Range within) {
  std::string result;
  uint32_t done = within.begin;
  for (const size_t index : effective_order(edits)) {
    const Edit& edit = edits[index];
    if (!within.contains(edit.range)) continue;
    result += Range{done, edit.range.begin}.in(source);
    result += edit.text;
    done = edit.range.end;
  }
  return result.append(Range{done, within.end}.in(source));
}

std::string apply_edits(std::string_view source, const Edits& edits) {
  return apply_edits(source, edits, {0, static_cast<uint32_t>(source.size())});
}

}  // namespace clhunt::syntax
