#include <fmt/core.h>

#include <algorithm>

#include "testcase/case_text.hpp"
#include "testcase/data_lines.hpp"
#include "testcase/encoding.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/line_settings.hpp"
#include "testcase/shared_memory.hpp"
#include "testcase/unread_keys.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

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

std::string printed_lines(const KernelRun& test) {
  std::string lines;
  if (!test.printed) return lines;
  if (test.printed->empty()) lines += keyed_line(Key::Printed, "");
  for (const std::string& line : *test.printed) lines += keyed_line(Key::Printed, quote(line));
  return lines;
}

std::string module_line(const std::string& module, const DataFiles& files) {
  if (files.module) return keyed_line(Key::Module, trim(format_file_setting(*files.module)));
  std::vector<std::string> words;
  for (size_t at = 0; at + sizeof(uint32_t) <= module.size(); at += sizeof(uint32_t)) {
    words.push_back(fmt::format(
        "{:#x}", load_bits(reinterpret_cast<const uint8_t*>(&module[at]), sizeof(uint32_t))));
  }
  return words.empty() ? "" : keyed_line(Key::Module, join_words(words));
}

std::string run_lines(const KernelRun& run, const DataFiles& files) {
  const Launch& launch = run.launch;
  return module_line(run.module, files) + build_lines(run) +
         sizes_line(Key::Global, launch.global) +
         (launch.has_null_local() ? keyed_line(Key::Local, "null")
                                  : sizes_line(Key::Local, launch.local)) +
         sizes_line(Key::Offset, launch.offset) + format_data_lines(run, files) +
         printed_lines(run);
}

int format_needed(const Case& test, const DataFiles& files) {
  if (!test.is_kernel()) return 1;
  if (files.module || !test.run().module.empty()) return 3;
  const bool has_files =
      !files.arguments.empty() || !files.expectations.empty() || !files.got.empty();
  const bool has_views = !find_shared_memory(test.run().arguments).empty();
  return has_files || has_views || test.run().launch.has_null_local() ? 2 : 1;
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

std::string format_case(const Case& test, const DataFiles& files) {
  std::string text = keyed_line(Key::Version, std::to_string(format_needed(test, files)));
  for (const Note& note : test.notes) text += note_line(note);
  if (test.is_kernel()) text += run_lines(with_short_lists(test.run()), files);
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
