#include <fmt/core.h>

#include <algorithm>

#include "testcase/argument_text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/encoding.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/unread_keys.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// The smallest shift under which the list equals itself, by Knuth, Morris and Pratt's borders.
template <typename T>
size_t smallest_period(const std::vector<T>& list) {
  std::vector<size_t> border(list.size());
  for (size_t at = 1; at < list.size(); ++at) {
    size_t length = border[at - 1];
    while (length > 0 && list[at] != list[length]) length = border[length - 1];
    border[at] = length + (list[at] == list[length] ? 1 : 0);
  }
  return list.size() - border.back();
}

template <typename T>
std::vector<T> shortened(std::vector<T> list, size_t lane_count) {
  list.resize(std::min(std::max<size_t>(list.size(), 1), lane_count));
  if (list.empty()) return list;
  const size_t period = smallest_period(list);
  const bool repeats_to_the_end = list.size() == lane_count && 2 * period <= list.size();
  if (list.size() % period == 0 || repeats_to_the_end) list.resize(period);
  return list;
}

std::string keyed_line(Key key, std::string_view text) {
  return format_header_line(kKeyNames.name(key), text);
}

std::string sizes_line(Key key, const std::vector<size_t>& sizes) {
  std::vector<std::string> words(sizes.size());
  std::ranges::transform(sizes, words.begin(), [](size_t size) { return std::to_string(size); });
  return sizes.empty() ? "" : keyed_line(key, join_words(words));
}

std::string note_line(const Note& note) {
  // A remark from the end of a line must not turn into a key on a line of its own.
  if (note.key.empty()) return (find_keyed_line(note.text) ? "// " : "") + note.text + '\n';
  return format_header_line(note.key, format_free_text(note.text));
}

std::string build_lines(const KernelRun& test) {
  std::string lines;
  if (!test.kernel.empty()) lines += keyed_line(Key::Kernel, test.kernel);
  if (!test.options.empty()) lines += keyed_line(Key::Options, format_free_text(test.options));
  if (test.route != BuildRoute::Direct)
    lines += keyed_line(Key::Build, kRouteNames.name(test.route));
  if (!test.requirements.empty()) lines += keyed_line(Key::Requires, join_words(test.requirements));
  return lines;
}

std::string output_lines(const KernelRun& test) {
  std::string lines;
  for (const Expectation& expectation : test.expectations) {
    if (!expectation.windows.empty()) continue;  // too large to list; the oracle derives it again
    const Scalar scalar = memory_of(*find_argument(test, expectation.name))->type.scalar;
    std::string text = expectation.name;
    for (const Allowed& allowed : expectation.lanes) text += ' ' + format_allowed(scalar, allowed);
    lines += keyed_line(Key::Expect, text);
  }
  if (!test.printed) return lines;
  if (test.printed->empty()) lines += keyed_line(Key::Printed, "");
  for (const std::string& line : *test.printed) lines += keyed_line(Key::Printed, quote(line));
  return lines;
}

std::string run_lines(const KernelRun& run) {
  std::string lines = build_lines(run) + sizes_line(Key::Global, run.launch.global) +
                      sizes_line(Key::Local, run.launch.local) +
                      sizes_line(Key::Offset, run.launch.offset);
  for (const Argument& argument : run.arguments)
    lines += keyed_line(Key::Arg, format_argument(argument));
  return lines + output_lines(run);
}

std::string earlier_lines(const Case& earlier) {
  std::string lines = keyed_line(Key::Earlier, "");
  const std::string text = format_case(earlier);
  // Only LF is implied, so that a CR stays in the quoted text.
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    lines += keyed_line(Key::Earlier, quote(text.substr(begin, end - begin)));
  }
  return lines;
}

// Whether a reader would take lines of the source for header lines, or end the header too early.
bool needs_end_marker(const std::string& head, const Case& test) {
  const std::string text = head + test.source();
  const Header header = find_header(text);
  return find_keyed_line(test.source()) || header.end != head.size() ||
         std::ranges::any_of(find_unread_keys(text, header, test), &UnreadKey::is_error);
}

}  // namespace

KernelRun with_short_lists(KernelRun test) {
  for (Argument& argument : test.arguments) {
    std::visit(
        [](auto& value) {
          if constexpr (requires { value.data; })
            value.data.lanes = shortened(value.data.lanes.first(), value.data.lane_count());
        },
        argument.value);
  }
  for (Expectation& expectation : test.expectations) {
    const Argument* argument = find_argument(test, expectation.name);
    const Elements* memory = argument != nullptr ? memory_of(*argument) : nullptr;
    expectation.lanes =
        shortened(std::move(expectation.lanes), memory != nullptr ? memory->lane_count() : 0);
  }
  std::erase_if(test.expectations, [](const Expectation& each) { return each.lanes.empty(); });
  return test;
}

std::string format_recorded(const RecordedOutcome& recorded) {
  std::string text = fmt::format("{} {} {}", name_of(recorded.outcome), quote(recorded.driver),
                                 quote(recorded.version));
  if (!recorded.signature.empty() || !recorded.hardware.empty())
    text += ' ' + quote(recorded.signature);
  if (!recorded.hardware.empty()) text += ' ' + quote(recorded.hardware);
  if (recorded.rate) text += fmt::format(" {}/{}", recorded.rate->failures, recorded.rate->runs);
  if (recorded.compared) text += " compared";
  // Never continued, so that grep and git see each record whole.
  return fmt::format("// @{} {}\n", kKeyNames.name(Key::Outcome), text);
}

std::string format_case(const Case& test) {
  std::string text = keyed_line(Key::Version, std::to_string(kFormatVersion));
  for (const Note& note : test.notes) text += note_line(note);
  if (test.is_kernel()) text += run_lines(with_short_lists(test.run()));
  for (const RecordedOutcome& recorded : test.recorded) text += format_recorded(recorded);
  for (const Case& earlier : test.earlier) text += earlier_lines(earlier);
  const std::string_view line_end = line_end_at(test.source());
  std::string head = test.preamble;
  if (!head.empty() && !ends_with_line_end(head)) head += line_end;
  head += with_line_ends(text, line_end);
  if (needs_end_marker(head, test)) head += with_line_ends(keyed_line(Key::Source, ""), line_end);
  return head + test.source();
}

}  // namespace clhunt::testcase
