#include "runner/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <sstream>

#include "runner/classify.hpp"
#include "runner/driver_messages.hpp"
#include "testcase/case_text.hpp"
#include "testcase/printing.hpp"
#include "testcase/stated_lanes.hpp"

namespace clhunt::runner {
namespace {

constexpr size_t kMismatchesShown = 8;
constexpr size_t kLongestPrintedLine = 200;

std::string lane_place(const std::string& name, const Elements& layout, size_t lane) {
  const auto width = static_cast<size_t>(layout.type.width);
  const std::string element = fmt::format("{}[{}]", name, lane / width);
  return width == 1 ? element : fmt::format("{}.s{:x}", element, lane % width);
}

void compare_lanes(const Expectation& expected, const Elements& after, Result& result) {
  const Scalar scalar = after.type.scalar;
  const auto compare = [&](size_t lane, const Allowed& allowed) {
    if (admits(allowed, scalar, after.lane(lane) & bit_mask(scalar))) return;
    if (++result.mismatch_count <= kMismatchesShown ||
        result.mismatches.back().argument != expected.name)
      result.mismatches.push_back(mismatch_at(expected.name, after, lane, allowed));
  };
  if (expected.windows.empty() && expected.contents == after) return;
  for_each_stated_lane(expected, after.lane_count(), compare);
}

void compare_with_got(const Output& got, const Elements& after, Replay& replay) {
  const Scalar scalar = after.type.scalar;
  replay.compared += after.lane_count();
  if (got.data == after) return;
  for (size_t lane = 0; lane < after.lane_count(); ++lane) {
    const Allowed same = allowed_near(scalar, got.data.lane(lane), 0);
    if (!admits(same, scalar, after.lane(lane)) && replay.different++ == 0)
      replay.first = mismatch_at(got.name, after, lane, same);
  }
}

// How often each character occurs, apart from line ends.
using Tally = std::array<size_t, 256>;

Tally tally_of(std::span<const std::string> texts) {
  Tally tally{};
  for (const std::string& text : texts) {
    for (const char letter : text) ++tally[static_cast<uint8_t>(letter)];
  }
  tally['\n'] = 0;
  return tally;
}

void compare_printed(const KernelRun& test, std::string_view printed, Result& result) {
  std::vector<std::string> expected = *test.printed;
  std::vector<std::string> actual;
  std::istringstream lines{std::string(printed)};
  for (std::string line; std::getline(lines, line);) actual.push_back(line);
  if (may_intermix_output(test.launch) && tally_of(expected) == tally_of(actual)) return;
  std::ranges::sort(expected);
  std::ranges::sort(actual);
  const auto [wanted, got] = std::ranges::mismatch(expected, actual);
  if (wanted == expected.end() && got == actual.end()) return;
  const auto quoted = [](const std::string& line) {
    return '"' + printable(line.substr(0, kLongestPrintedLine), kLongestPrintedLine) + '"';
  };
  ++result.mismatch_count;
  result.mismatches.push_back({"", 0, "a printed line",
                               wanted == expected.end() ? "none" : quoted(*wanted),
                               got == actual.end() ? "missing" : quoted(*got)});
}

std::optional<size_t> first_changed_lane(const Elements& before, const Elements& after) {
  for (size_t lane = 0; lane < before.lane_count(); ++lane) {
    if (after.lane(lane) != before.lane(lane)) return lane;
  }
  return std::nullopt;
}

}  // namespace

Mismatch mismatch_at(const std::string& name, const Elements& after, size_t lane,
                     const Allowed& allowed) {
  const Scalar scalar = after.type.scalar;
  const uint64_t bits = after.lane(lane) & bit_mask(scalar);
  return {name,
          lane,
          lane_place(name, after, lane),
          testcase::format_allowed(scalar, allowed),
          testcase::format_lane(scalar, bits),
          bits,
          allowed,
          scalar};
}

void compare_output(const KernelRun& test, std::span<const testcase::Binding> bindings,
                    std::span<const Aftermath> memory, std::string_view printed, Result& result) {
  const auto fail = [&](Outcome outcome, std::string title, std::string_view cause) {
    result.phase = Phase::Read;
    blame_driver(result, outcome, std::move(title), cause);
  };
  for (size_t index = 0; index < bindings.size(); ++index) {
    const Argument& argument = test.arguments[bindings[index].argument];
    const Elements* before = memory_of(argument);
    if (before == nullptr) continue;
    if (index >= memory.size())
      return fail(Outcome::MemoryError, "the worker's own memory was damaged", "worker");
    const Aftermath& after = memory[index];
    const Elements& contents = after.changed ? *after.changed : *before;
    result.outputs.push_back({argument.name, contents});
    for (const Output& got : test.got) {
      if (got.name == argument.name)
        compare_with_got(got, contents, result.replay ? *result.replay : result.replay.emplace());
    }
    if (after.stray_write) {
      return fail(Outcome::MemoryError,
                  fmt::format("write outside {}, at byte {} of {}", argument.name,
                              *after.stray_write, before->byte_size()),
                  "outside");
    }
    if (const Expectation* expected = find_expectation(test, argument.name)) {
      compare_lanes(*expected, contents, result);
    } else if (const auto lane = bindings[index].read_only && after.changed && !argument.placement
                                     ? first_changed_lane(*before, contents)
                                     : std::nullopt) {
      return fail(Outcome::MemoryError,
                  "write to the input " + lane_place(argument.name, *before, *lane), "input");
    }
  }
  if (test.printed) compare_printed(test, printed, result);
  if (result.mismatches.empty()) return;

  const Mismatch& first = result.mismatches.front();
  std::string title =
      fmt::format("{} is {}, expected {}", first.place, first.actual, first.expected);
  const std::string message = fatal_message(result.log);
  if (!message.empty()) title += ", after " + message;
  fail(Outcome::WrongResult, title, without_details(message));
  result.signature_tells_cause = !message.empty();
}

bool is_cut_short(const std::vector<std::string>& expected, const std::string& printed) {
  const Tally wanted = tally_of(expected);
  const Tally found = tally_of({&printed, 1});
  return wanted != found && std::ranges::equal(found, wanted, std::less_equal());
}

}  // namespace clhunt::runner
