#include <fmt/core.h>

#include <algorithm>

#include "testcase/api/text.hpp"
#include "testcase/argument_list.hpp"
#include "testcase/case_checks.hpp"
#include "testcase/case_text.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/line_settings.hpp"
#include "testcase/options.hpp"
#include "testcase/spirv.hpp"
#include "testcase/unread_keys.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

void check_version(const std::string& text) {
  for (int version = 1; version <= kNewestFormat; ++version) {
    if (text == std::to_string(version)) return;
  }
  if (!is_decimal(text) || text[0] == '0') {
    throw InputError("expected a version, as in '@clhunt 1', not " + excerpt(text));
  }
  throw InputError(fmt::format(
      "this case is in format {}, and this clhunt reads up to format {}; upgrade clhunt",
      excerpt(text), kNewestFormat));
}

template <typename T>
void set_once(T& field, T value, const HeaderLine& line) {
  if (field != T{} && field != value) {
    throw InputError(fmt::format("a second @{} disagrees with the first", line.name));
  }
  field = std::move(value);
}

std::string parse_kernel_name(const std::string& text) {
  if (!is_identifier(text)) throw InputError("expected a kernel's name, not " + excerpt(text));
  return text;
}

BuildRoute parse_route(const std::string& text) {
  if (const auto route = kRouteNames.parse(lower_case(text))) return *route;
  throw InputError("expected direct, compile-then-link or through-binary, not " + excerpt(text));
}

void set_local(Launch& launch, const HeaderLine& line) {
  if (lower_case(line.text) == "null") {
    launch.allows_null_local = true;
  } else {
    set_once(launch.local, parse_sizes(line.text), line);
  }
  if (launch.allows_null_local && !launch.local.empty())
    throw InputError("a second @local disagrees with the first");
}

// The header's lines that need the case's folder, or each other.
struct DataLines {
  DataReader* files = nullptr;
  std::vector<std::pair<int, ArgumentLine>> views;
};

void add_argument(KernelRun& test, const HeaderLine& line, DataLines& data) {
  ArgumentLine parsed = parse_argument_line(line.text);
  if (find_argument(test, parsed.argument.name) != nullptr) {
    throw InputError("a second @arg for " + excerpt(parsed.argument.name));
  }
  set_argument(test, parsed, data.files);
  if (parsed.view) data.views.emplace_back(line.line, std::move(parsed));
}

const Argument& take_output_name(const KernelRun& test, std::string_view& text) {
  const std::string_view name = take_word(text, " \t,");
  const Argument* argument = find_argument(test, name);
  if (argument == nullptr) throw InputError(excerpt(name) + " has no @arg line to give it a type");
  if (memory_of(*argument) == nullptr)
    throw InputError(excerpt(name) + " is not a buffer or image, so it has no output");
  return *argument;
}

void add_expectation(KernelRun& test, std::string_view text, DataReader* files) {
  const Argument& argument = take_output_name(test, text);
  const std::string name = excerpt(argument.name);
  if (find_expectation(test, argument.name) != nullptr) {
    throw InputError("a second @expect for " + name + "; continue a list with @+");
  }
  Expectation expectation{argument.name};
  const Elements& memory = *memory_of(argument);
  const Scalar scalar = memory.type.scalar;
  const LineSettings settings = split_settings(text, {"file", "ulp"});
  for (const std::string_view word : split_values(settings.rest, scalar, memory.lane_count())) {
    expectation.lanes.push_back(parse_allowed(scalar, word));
  }
  if (const std::optional<std::string> file = settings.find("file")) {
    if (!expectation.lanes.empty()) throw InputError(name + " has both values and a file");
    expectation.lanes = {Allowed{}};
    expectation.contents = read_data_file(files, *file, argument);
  }
  if (const std::optional<std::string> ulps = settings.find("ulp")) {
    if (!expectation.contents || is_integer(scalar) || !is_decimal(*ulps))
      throw InputError("ulp= takes a whole number, and is for floats that come from a file");
    expectation.ulps = static_cast<uint32_t>(parse_lane(Scalar::UInt, *ulps));
  }
  if (expectation.lanes.empty()) throw InputError("no values are given for " + name);
  test.expectations.push_back(std::move(expectation));
}

void add_got(KernelRun& test, std::string_view text, DataReader* files) {
  const Argument& argument = take_output_name(test, text);
  if (std::ranges::count(test.got, argument.name, &Output::name) != 0)
    throw InputError("a second @got for " + excerpt(argument.name));
  const LineSettings settings = split_settings(text, {"file"});
  const std::optional<std::string> file = settings.find("file");
  if (!file || !trim(settings.rest).empty()) throw InputError("expected @got NAME file=FILE");
  test.got.push_back({argument.name, read_data_file(files, *file, argument)});
}

void set_module(KernelRun& test, const HeaderLine& line, DataReader* files) {
  const LineSettings settings = split_settings(line.text, {"file"});
  std::string module;
  if (const std::optional<std::string> file = settings.find("file")) {
    if (files == nullptr) throw InputError("a file cannot be named here");
    module = files->read_whole(*file);
  }
  for (const std::string_view word : split_words(settings.rest)) {
    const auto bits = static_cast<uint32_t>(parse_lane(Scalar::UInt, word));
    module.append(reinterpret_cast<const char*>(&bits), sizeof bits);
  }
  const ModuleFacts facts = read_module(module);
  if (trim(test.source).empty()) test.source = prototypes_of(facts);
  set_once(test.module, std::move(module), line);
}

std::vector<std::string> parse_strings(std::string_view text) {
  std::vector<std::string> strings;
  while (auto next = take_quoted(text)) strings.push_back(std::move(*next));
  if (!trim(text).empty()) {
    throw InputError("expected text in double quotes, not " + excerpt(trim(text)));
  }
  return strings;
}

void add_printed(KernelRun& test, std::string_view text) {
  if (!test.printed) test.printed.emplace();
  for (std::string& line : parse_strings(text)) test.printed->push_back(std::move(line));
}

FailureRate parse_rate(std::string_view word) {
  const std::vector<std::string_view> parts = split_words(word, "/");
  if (parts.size() == 2 && is_decimal(parts[0]) && is_decimal(parts[1])) {
    const FailureRate rate{static_cast<uint32_t>(parse_lane(Scalar::UInt, parts[0])),
                           static_cast<uint32_t>(parse_lane(Scalar::UInt, parts[1]))};
    if (rate.failures > 0 && rate.failures <= rate.runs) return rate;
  }
  throw InputError("expected text in double quotes, 'compared' or a rate such as 3/20, not " +
                   excerpt(word));
}

RecordedOutcome parse_recorded(std::string_view text) {
  const std::string_view word = take_word(text);
  const auto outcome = parse_outcome(lower_case(word));
  if (!outcome) throw InputError("unknown outcome " + excerpt(word));
  std::vector<std::string> fields;
  while (auto next = take_quoted(text)) fields.push_back(std::move(*next));
  if (fields.size() < 2 || fields.size() > 4) {
    throw InputError(R"(expected @outcome OUTCOME "DRIVER" "VERSION" ["SIGNATURE" ["HARDWARE"]])");
  }
  fields.resize(4);
  RecordedOutcome recorded{fields[0], fields[1], *outcome, fields[2], fields[3]};
  for (const std::string_view detail : split_words(text)) {
    if (lower_case(detail) == "compared") {
      recorded.compared = outcome == Outcome::Pass;
    } else {
      recorded.rate = parse_rate(detail);
    }
  }
  return recorded;
}

void apply_to_run(KernelRun& test, Key key, const HeaderLine& line, DataLines& data) {
  const std::string& text = line.text;
  switch (key) {
    case Key::Kernel: set_once(test.kernel, parse_kernel_name(text), line); break;
    case Key::Options: append_option(test.options, parse_free_text(text)); break;
    case Key::Build: set_once(test.route, parse_route(text), line); break;
    case Key::Requires:
      for (const std::string_view name : split_words(text, " \t,")) {
        test.requirements.emplace_back(name);
      }
      break;
    case Key::Global: set_once(test.launch.global, parse_sizes(text), line); break;
    case Key::Local: set_local(test.launch, line); break;
    case Key::Offset: set_once(test.launch.offset, parse_sizes(text), line); break;
    case Key::Arg: add_argument(test, line, data); break;
    case Key::Expect: add_expectation(test, text, data.files); break;
    case Key::Got: add_got(test, text, data.files); break;
    case Key::Module: set_module(test, line, data.files); break;
    case Key::Printed: add_printed(test, text); break;
    default: break;
  }
  check_launch(test.launch);
}

// What only a kernel could use is a note above a host-API program.
void apply_header_line(Case& test, const HeaderLine& line, DataLines& data) {
  const std::string& text = line.text;
  if (line.name == "+") throw InputError("@+ has no line above it to continue");
  if (line.key == Key::Version) {
    check_version(text);
  } else if (line.key == Key::Outcome) {
    test.recorded.push_back(parse_recorded(text));
  } else if (line.key && test.is_kernel()) {
    apply_to_run(test.run(), *line.key, line, data);
  } else if (line.key != Key::Source && line.key != Key::Earlier) {
    test.notes.push_back({line.name, line.name.empty() ? text : parse_free_text(text)});
  }
}

decltype(Case::body) parse_body(std::string source, int first_line, std::string_view file_name) {
  if (!api::is_host_text(source))
    return KernelRun{.source = std::move(source), .source_line = first_line};
  return with_place(file_name, [&] { return api::parse_host_run(source, first_line); });
}

// The version decides how the rest reads, and an expectation takes its type from its argument.
int reading_turn(const HeaderLine& line) {
  return line.key == Key::Version ? 0 : line.key == Key::Expect || line.key == Key::Got ? 2 : 1;
}

// To ignore a header line that slipped below code would silently change the test.
std::optional<size_t> find_stray_line(const Header& header, std::string_view source) {
  if (header.lines.empty()) return find_keyed_line(source, Key::Version);
  if (header.lines.back().key == Key::Source) return std::nullopt;
  return find_keyed_line(source);
}

void report_unread_keys(const std::vector<UnreadKey>& unread, std::string_view file_name,
                        std::vector<std::string>* remarks) {
  constexpr size_t kMostRemarks = 8;
  for (const UnreadKey& key : unread) {
    if (key.is_error)
      throw InputError(fmt::format("{}:{}: {}", file_name, key.line, key.complaint));
    if (remarks != nullptr && remarks->size() < kMostRemarks)
      remarks->push_back(fmt::format("line {}: {}", key.line, key.complaint));
  }
}

void resolve_views(KernelRun& test, const DataLines& data, std::string_view file_name) {
  for (const auto& view : data.views)
    with_place(fmt::format("{}:{}", file_name, view.first), [&] { place_view(test, view.second); });
  with_place(file_name, [&] { fill_views(test); });
}

Case parse_own_lines(std::string_view text, const Header& header, std::string_view file_name,
                     DataReader* files, std::vector<std::string>* remarks = nullptr) {
  const std::string_view source = text.substr(header.end);
  if (const auto stray = find_stray_line(header, source)) {
    throw InputError(fmt::format(
        "{}:{}: a header line below code; move it up, or end the header with '// @source'",
        file_name, line_at(text, header.end + *stray)));
  }
  Case test{parse_body(std::string(source), line_at(text, header.end), file_name)};
  test.preamble = text.substr(0, header.begin);
  DataLines data{files};
  for (const int turn : {0, 1, 2}) {
    for (const HeaderLine& line : header.lines) {
      try {
        if (reading_turn(line) == turn) apply_header_line(test, line, data);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}:{}: {}", file_name, line.line, error.what()));
      }
    }
    // A misspelt @arg is the cause, where an @expect would only miss its argument.
    if (turn == 1) report_unread_keys(find_unread_keys(text, header, test), file_name, remarks);
  }
  if (!data.views.empty()) resolve_views(test.run(), data, file_name);
  return test;
}

bool is_earlier_line(const HeaderLine& line) { return line.key == Key::Earlier; }

// A bare `@earlier` opens a case, and the quoted ones below it are its lines.
std::vector<std::string> earlier_texts(const Header& header, std::string_view file_name) {
  std::vector<std::string> texts;
  for (const HeaderLine& line : header.lines) {
    if (!is_earlier_line(line)) continue;
    if (line.text.empty() || texts.empty()) texts.emplace_back();
    try {
      for (const std::string& quoted : parse_strings(line.text)) texts.back() += quoted + '\n';
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file_name, line.line, error.what()));
    }
  }
  return texts;
}

}  // namespace

Case parse_case(std::string_view text, std::string_view file_name,
                std::vector<std::string>* remarks, DataReader* data) {
  const Header header = find_header(text);
  Case test = parse_own_lines(text, header, file_name, data, remarks);
  for (const std::string& earlier : earlier_texts(header, file_name)) {
    const std::string name =
        fmt::format("{} (earlier case {})", file_name, test.earlier.size() + 1);
    const Header inner = find_header(earlier);
    if (std::ranges::any_of(inner.lines, is_earlier_line))
      throw InputError(name + ": an earlier case cannot have @earlier lines of its own");
    test.earlier.push_back(parse_own_lines(earlier, inner, name, data));
    if (!test.is_kernel() || !test.earlier.back().is_kernel())
      throw InputError(
          fmt::format("{}: @earlier is for kernels, not for host-API programs", file_name));
  }
  return test;
}

}  // namespace clhunt::testcase
