#include "reducer/launch/box.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "testcase/tokens.hpp"

namespace clhunt::reducer {
namespace {

// By a function's name, what must be added to its answer along each axis.
using Corrections = std::map<std::string_view, std::array<int64_t, 3>>;

size_t groups_in(size_t items, size_t local) { return (items + local - 1) / local; }

Corrections corrections_for(const Launch& whole, const Launch& part, const Box& box) {
  Corrections corrections;
  for (size_t axis = 0; axis < whole.global.size(); ++axis) {
    const auto correct = [&](std::string_view name, size_t was, size_t is) {
      if (was != is) corrections[name].at(axis) = static_cast<int64_t>(was - is);
    };
    const size_t first = box.first[axis];
    const size_t old_offset = whole.offset.empty() ? 0 : whole.offset[axis];
    const size_t new_offset = part.offset.empty() ? 0 : part.offset[axis];
    correct("get_global_id", old_offset + first, new_offset);
    correct("get_global_offset", old_offset, new_offset);
    correct("get_global_size", whole.global[axis], part.global[axis]);
    if (whole.local.empty()) continue;
    const size_t local = whole.local[axis];
    correct("get_group_id", first / local, 0);
    correct("get_num_groups", groups_in(whole.global[axis], local),
            groups_in(part.global[axis], part.local[axis]));
    correct("get_local_id", first % local, 0);
    correct("get_local_size", std::min(local, whole.global[axis] - first / local * local),
            part.local[axis]);
    correct("get_enqueued_local_size", local, part.local[axis]);
  }
  return corrections;
}

// In terms of the functions that take an axis.
std::string without_linear_ids(const std::string& source) {
  const std::map<std::string_view, std::string_view> formulas = {
      {"get_global_linear_id",
       "(((get_global_id(2) - get_global_offset(2)) * get_global_size(1) + get_global_id(1) - "
       "get_global_offset(1)) * get_global_size(0) + get_global_id(0) - get_global_offset(0))"},
      {"get_local_linear_id",
       "((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + "
       "get_local_id(0))"}};
  std::string text = source;
  const std::vector<testcase::Token> tokens = testcase::tokenize(source);
  for (size_t end = tokens.size(); end >= 3; --end) {
    const testcase::Token& name = tokens[end - 3];
    if (formulas.contains(name.text) && tokens[end - 2].text == "(" && tokens[end - 1].text == ")")
      text.replace(name.offset, tokens[end - 1].offset + 1 - name.offset, formulas.at(name.text));
  }
  return text;
}

std::string spell_correction(const std::array<int64_t, 3>& amounts, const std::string& axis) {
  if (axis != "0" && axis != "1" && axis != "2") {
    return fmt::format(" + (({0}) == 0 ? {1} : ({0}) == 1 ? {2} : ({0}) == 2 ? {3} : 0)", axis,
                       amounts[0], amounts[1], amounts[2]);
  }
  const int64_t amount = amounts.at(static_cast<size_t>(axis[0] - '0'));
  return amount == 0 ? "" : fmt::format(" {} {}", amount < 0 ? '-' : '+', std::abs(amount));
}

// By tokens, so that the calls in macros are corrected too.
std::string with_corrections(const std::string& source, const Corrections& corrections) {
  const std::vector<testcase::Token> tokens = testcase::tokenize(source);
  std::multimap<size_t, std::string> insertions;
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    const auto found = corrections.find(tokens[at].text);
    if (found == corrections.end() || tokens[at + 1].text != "(") continue;
    std::string axis;
    size_t close = at + 2;
    for (int depth = 0; close < tokens.size() && (tokens[close].text != ")" || depth > 0);
         ++close) {
      depth += tokens[close].text == "(" ? 1 : tokens[close].text == ")" ? -1 : 0;
      axis.append(axis.empty() ? "" : " ").append(tokens[close].text);
    }
    const std::string correction = spell_correction(found->second, axis);
    if (close == tokens.size() || correction.empty()) continue;
    insertions.emplace(tokens[at].offset, "(");
    insertions.emplace(tokens[close].offset + 1, correction + ')');
  }
  std::string text;
  size_t copied = 0;
  for (const auto& [offset, inserted] : insertions) {
    text.append(source, copied, offset - copied).append(inserted);
    copied = offset;
  }
  return text.append(source, copied);
}

}  // namespace

KernelRun launched_as(KernelRun test, const Box& box) {
  Launch& launch = test.launch;
  launch.global = box.size;
  launch.offset = box.first;
  for (size_t axis = 0; axis < launch.local.size(); ++axis)
    launch.local[axis] = std::min(launch.local[axis], box.size[axis]);
  if (std::ranges::count(launch.offset, 0U) == std::ssize(launch.offset)) launch.offset.clear();
  return test;
}

KernelRun cut_to_box(KernelRun test, const Box& box, Shift shift) {
  const Launch whole = test.launch;
  Box placed = box;
  for (size_t axis = 0; axis < placed.first.size(); ++axis) {
    placed.first[axis] += whole.offset.empty() ? 0 : whole.offset[axis];
    if (shift == Shift::InSource) placed.first[axis] = 0;
  }
  test = launched_as(std::move(test), placed);
  test.source =
      with_corrections(without_linear_ids(test.source), corrections_for(whole, test.launch, box));
  return test;
}

Box box_around(const std::vector<size_t>& global, const std::vector<size_t>& local, size_t group,
               size_t groups) {
  Box box;
  for (size_t axis = 0; axis < global.size(); ++axis) {
    const size_t count = groups_in(global[axis], local[axis]);
    box.first.push_back(group % count / groups * groups * local[axis]);
    box.size.push_back(std::min(groups * local[axis], global[axis] - box.first.back()));
    group /= count;
  }
  return box;
}

std::optional<std::array<Box, 2>> halves_of(const Box& box, size_t axis, size_t unit) {
  if (box.size[axis] <= unit) return std::nullopt;
  std::array<Box, 2> halves = {box, box};
  const size_t lower = groups_in(box.size[axis], unit) / 2 * unit;
  halves[0].size[axis] = lower;
  halves[1].first[axis] += lower;
  halves[1].size[axis] -= lower;
  return halves;
}

}  // namespace clhunt::reducer
