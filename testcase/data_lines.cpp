#include "testcase/data_lines.hpp"

#include <fmt/core.h>

#include "testcase/argument_text.hpp"
#include "testcase/data_store.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"
#include "testcase/line_settings.hpp"
#include "testcase/shared_memory.hpp"

namespace clhunt::testcase {
namespace {

// Up to the first, a list is easier to read in the header. Past the second, it never belongs there.
constexpr size_t kFewLanes = 256;
constexpr size_t kManyLanes = size_t{1} << 20;

bool belongs_in_file(const Elements& data) {
  return data.lanes.size() > (data.is_from_file ? kFewLanes : kManyLanes);
}

// The oracle derives it again.
bool is_left_out(const Expectation& expectation) {
  const size_t listed = expectation.contents ? expectation.contents->lanes.size() : 0;
  return !expectation.windows.empty() ||
         (expectation.is_derived && (listed > kFewLanes || expectation.lanes.size() > kManyLanes));
}

struct ViewText {
  std::string setting;
  bool needs_values = true;
};

// By the argument's index.
std::map<size_t, ViewText> views_of(const KernelRun& test) {
  std::map<size_t, ViewText> views;
  for (const SharedMemory& shared : find_shared_memory(test.arguments)) {
    const std::string& owner = test.arguments[shared.members.front().argument].name;
    for (const SharedMemory::Member& member : std::span(shared.members).subspan(1)) {
      views[member.argument] = {
          " view=" + owner + (member.offset != 0 ? fmt::format("+{}", member.offset) : ""),
          !shared.covers(member)};
    }
  }
  return views;
}

class DataLineWriter {
 public:
  explicit DataLineWriter(const DataFiles& files) : files_(files) {}

  void add(const Argument& argument, const ViewText& view) {
    std::string text = format_declaration(argument) + view.setting;
    const Elements* data = elements_of(argument);
    if (data != nullptr && view.needs_values) {
      const auto file = files_.arguments.find(argument.name);
      if (file == files_.arguments.end()) make_room(argument.name, data->lanes.size());
      text +=
          file != files_.arguments.end() ? format_file_setting(file->second) : format_values(*data);
    }
    add_line(Key::Arg, text);
  }

  void add(const Expectation& expectation, Scalar scalar) {
    if (is_left_out(expectation) || files_.expectations.contains(expectation.name)) return;
    std::string text = expectation.name;
    const size_t count =
        expectation.contents ? expectation.contents->lanes.size() : expectation.lanes.size();
    make_room(expectation.name, count);
    for (size_t lane = 0; lane < count; ++lane)
      text += ' ' + format_allowed(scalar, expectation.lane(lane));
    add_line(Key::Expect, text);
  }

  void add_line(Key key, std::string_view text) {
    lines_ += format_header_line(kKeyNames.name(key), text);
    make_room(text.substr(0, text.find(' ')), 0);
  }

  std::string take() { return std::move(lines_); }

 private:
  // A value takes two characters at least.
  void make_room(std::string_view name, size_t lanes) const {
    if (lines_.size() + 2 * lanes <= kMaxFileBytes) return;
    throw InputError(fmt::format(
        "the case is needed as one text here, and with the values of {} that is larger than the "
        "limit of {} MiB; reduce the case first",
        name, kMaxFileBytes >> 20));
  }

  const DataFiles& files_;
  std::string lines_;
};

}  // namespace

std::string format_data_lines(const KernelRun& test, const DataFiles& files) {
  DataLineWriter writer(files);
  std::map<size_t, ViewText> views = views_of(test);
  for (size_t index = 0; index < test.arguments.size(); ++index)
    writer.add(test.arguments[index], views[index]);
  for (const Expectation& expectation : test.expectations)
    writer.add(expectation, memory_of(*find_argument(test, expectation.name))->type.scalar);
  for (const auto& [name, file] : files.expectations) {
    const Expectation* stated = find_expectation(test, name);
    const uint32_t ulps = stated != nullptr ? stated->ulps : 0;
    writer.add_line(Key::Expect, name + format_file_setting(file) +
                                     (ulps != 0 ? fmt::format(" ulp={}", ulps) : ""));
  }
  for (const auto& [name, file] : files.got)
    writer.add_line(Key::Got, name + format_file_setting(file));
  return writer.take();
}

DataFiles name_data_files(const Case& whole,
                          const std::function<std::string(const Elements&)>& name_of) {
  if (!whole.is_kernel()) return {};
  const KernelRun test = with_short_lists(whole.run());
  DataFiles files;
  if (const std::string& module = test.module; !module.empty())
    files.module =
        name_of(from_bytes({Scalar::UChar}, module.size(), {module.begin(), module.end()}));
  std::map<size_t, ViewText> views = views_of(test);
  for (size_t index = 0; index < test.arguments.size(); ++index) {
    const Elements* data = elements_of(test.arguments[index]);
    if (data != nullptr && views[index].needs_values && belongs_in_file(*data))
      files.arguments[test.arguments[index].name] = name_of(*data);
  }
  for (const Expectation& expectation : test.expectations) {
    if (!is_left_out(expectation) && expectation.contents && belongs_in_file(*expectation.contents))
      files.expectations[expectation.name] = name_of(*expectation.contents);
  }
  for (const Output& got : test.got) {
    const Argument* argument = find_argument(test, got.name);
    const Elements* memory = argument != nullptr ? memory_of(*argument) : nullptr;
    if (memory != nullptr && memory->type == got.data.type && memory->count == got.data.count)
      files.got[got.name] = name_of(got.data);
  }
  return files;
}

std::string format_digest(KernelRun test) {
  test.expectations.clear();
  test.printed.reset();
  test.got.clear();
  // Equal data gives an equal text, wherever it came from.
  for (Argument& argument : test.arguments) {
    if (Elements* data = elements_of(argument)) data->is_from_file = true;
  }
  const Case whole = {std::move(test)};
  return format_case(whole, name_data_files(whole, data_file_name));
}

}  // namespace clhunt::testcase
