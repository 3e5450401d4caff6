#include <algorithm>

#include "testcase/case_text.hpp"

namespace clhunt::testcase {
namespace {

// A list that repeats at a greater distance is too long either way.
constexpr size_t kMostLanesSearched = size_t{1} << 20;

// The smallest shift under which the first `size` of the list equal themselves, by Knuth, Morris
// and Pratt's borders.
template <typename List>
size_t smallest_period(const List& list, size_t size) {
  std::vector<uint32_t> border(size);
  for (size_t at = 1; at < size; ++at) {
    uint32_t length = border[at - 1];
    while (length > 0 && list[at] != list[length]) length = border[length - 1];
    border[at] = length + (list[at] == list[length] ? 1 : 0);
  }
  return size - border.back();
}

// How many of the list's lanes are needed to fill `lane_count`.
template <typename List>
size_t shortest_length(const List& list, size_t lane_count) {
  const size_t size = std::min(list.size(), lane_count);
  if (size == 0) return 0;
  const size_t searched = std::min(size, kMostLanesSearched);
  const size_t period = smallest_period(list, searched);
  for (size_t at = searched; at < size; ++at) {
    if (list[at] != list[at - period]) return size;
  }
  const bool repeats_to_the_end = size == lane_count && 2 * period <= size;
  return size % period == 0 || repeats_to_the_end ? period : size;
}

void shorten_list(Elements& data) {
  if (data.lanes.empty()) data.lanes = {0};
  data.lanes = data.lanes.slice(0, shortest_length(data.lanes, data.lane_count()));
}

}  // namespace

KernelRun with_short_lists(KernelRun test) {
  for (Argument& argument : test.arguments) {
    if (Elements* data = elements_of(argument)) shorten_list(*data);
  }
  for (Expectation& expectation : test.expectations) {
    const Argument* argument = find_argument(test, expectation.name);
    const Elements* memory = argument != nullptr ? memory_of(*argument) : nullptr;
    if (expectation.lanes.empty()) expectation.lanes.emplace_back();
    expectation.lanes.resize(
        shortest_length(expectation.lanes, memory != nullptr ? memory->lane_count() : 0));
    if (expectation.contents) shorten_list(*expectation.contents);
  }
  std::erase_if(test.expectations, [](const Expectation& each) { return each.lanes.empty(); });
  return test;
}

}  // namespace clhunt::testcase
