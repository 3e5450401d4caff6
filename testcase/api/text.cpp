#include "testcase/api/text.hpp"

#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "testcase/enum_names.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::api {
namespace {

using testcase::excerpt;
using testcase::take_word;

constexpr std::string_view kOpeningWord = "host-api";
constexpr size_t kLargestNumber = size_t{64} << 20;
constexpr size_t kLargestAddress = size_t{64} << 30;

// The letters are those that the names must start with.
struct VerbSyntax {
  std::string_view name;
  std::string_view makes;
  bool takes_queue;
  std::string_view object;
  std::string_view words;  // its keys and flags; a command also has `after` and `callback`
};

constexpr std::array<VerbSyntax, 22> kVerbs = {{
    {"queue", "q", false, "", "out-of-order profiling"},
    {"buffer", "b", false, "",
     "size data read-only write-only use-host-ptr alloc-host-ptr copy-host-ptr host-read-only "
     "host-write-only host-no-access svm fine-grained"},
    {"sub-buffer", "b", false, "b", "offset size"},
    {"image", "b", false, "", "size rows data copy-host-ptr"},
    {"user-event", "e", false, "", "callback"},
    {"write", "e", true, "b", "offset size rows pitch data blocking"},
    {"read", "e", true, "b", "offset size rows pitch blocking"},
    {"fill", "e", true, "b", "offset size width data"},
    {"copy", "e", true, "b", "offset size from from-offset"},
    {"kernel", "e", true, "b", "offset size from from-offset data"},
    {"map", "e", true, "b", "offset size for-read for-write invalidate blocking"},
    {"unmap", "e", true, "b", "data"},
    {"marker", "e", true, "", ""},
    {"barrier", "e", true, "", ""},
    {"flush", "", true, "", ""},
    {"finish", "", true, "", ""},
    {"wait", "", false, "e", ""},
    {"set", "", false, "e", "after"},
    {"release", "", false, "be", "after"},
    {"build", "", false, "", ""},
    {"churn", "", false, "", "size"},
    {"context", "", false, "", ""},
}};

constexpr EnumNames<Flag, 17> kFlagNames{
    {"out-of-order", "profiling", "read-only", "write-only", "use-host-ptr", "alloc-host-ptr",
     "copy-host-ptr", "host-read-only", "host-write-only", "host-no-access", "for-read",
     "for-write", "invalidate", "blocking", "callback", "svm", "fine-grained"}};

constexpr std::array<std::pair<std::string_view, size_t Call::*>, 7> kNumberKeys = {
    {{"from-offset", &Call::source_offset},
     {"offset", &Call::offset},
     {"size", &Call::size},
     {"rows", &Call::rows},
     {"pitch", &Call::pitch},
     {"width", &Call::width},
     {"data", &Call::data}}};

std::string_view take_code_line(std::string_view& text) {
  const std::string_view line = testcase::take_line(text);
  return testcase::trim(line.substr(0, line.find("//")));
}

// "size=4" gives "size" and "4"; a flag has no value.
std::pair<std::string_view, std::string_view> split_setting(std::string_view word) {
  const size_t equals = std::min(word.find('='), word.size());
  return {word.substr(0, equals), word.substr(std::min(equals + 1, word.size()))};
}

size_t parse_amount(std::string_view key, std::string_view text) {
  const size_t most = key == "size" || key.ends_with("offset") ? kLargestAddress : kLargestNumber;
  size_t number = SIZE_MAX;
  if (testcase::is_decimal(text)) std::from_chars(text.data(), text.data() + text.size(), number);
  if (number <= most) return number;
  throw InputError(fmt::format("{} takes a number up to {}, not {}", key, most, excerpt(text)));
}

std::string parse_object_name(std::string_view word, std::string_view letters) {
  if (word.size() > 1 && letters.find(word[0]) != std::string_view::npos &&
      testcase::is_decimal(word.substr(1)))
    return std::string(word);
  throw InputError(fmt::format("expected a name such as {}0, not {}", letters[0], excerpt(word)));
}

void apply_setting(Call& call, const VerbSyntax& syntax, std::string_view word) {
  const auto [key, value] = split_setting(word);
  const bool is_of_commands = is_command(call.verb) && (key == "after" || key == "callback");
  if (!is_of_commands && std::ranges::count(testcase::split_words(syntax.words), key) == 0)
    throw InputError(fmt::format("{} does not take {}", syntax.name, excerpt(key)));
  if (const std::optional<Flag> flag = kFlagNames.parse(key)) {
    if (key != word) throw InputError(fmt::format("{} takes no value", key));
    if (!call.has(*flag)) call.flags.push_back(*flag);
  } else if (key == "from") {
    call.source = parse_object_name(value, "b");
  } else if (key == "after") {
    for (const std::string_view event : testcase::split_words(value, ","))
      call.after.push_back(parse_object_name(event, "e"));
  }
  for (const auto& [name, field] : kNumberKeys) {
    if (name == key) call.*field = parse_amount(key, value);
  }
}

Call parse_call(std::string_view line) {
  std::string_view name;
  std::string_view verb = take_word(line);
  if (std::string_view rest = line; take_word(rest) == "=") {
    name = std::exchange(verb, take_word(rest));
    line = rest;
  }
  const auto* syntax = std::ranges::find(kVerbs, verb, &VerbSyntax::name);
  if (syntax == kVerbs.end()) throw InputError("there is no call named " + excerpt(verb));
  Call call{.verb = static_cast<Verb>(syntax - kVerbs.begin())};
  if (syntax->makes.empty() && !name.empty())
    throw InputError(fmt::format("{} makes nothing that could be named", verb));
  if (!syntax->makes.empty() && !(name.empty() && is_command(call.verb)))
    call.name = parse_object_name(name, syntax->makes);
  if (syntax->takes_queue) call.queue = parse_object_name(take_word(line), "q");
  if (!syntax->object.empty()) call.object = parse_object_name(take_word(line), syntax->object);
  for (const std::string_view word : testcase::split_words(line))
    apply_setting(call, *syntax, word);
  return call;
}

void parse_opening(HostProgram& program, std::string_view settings) {
  for (const std::string_view word : testcase::split_words(settings)) {
    const auto [key, value] = split_setting(word);
    if (key == "repeat" || key == "delays") {
      (key == "repeat" ? program.repeat : program.delays) = parse_amount(key, value);
    } else if (word == "sequential") {
      program.sequential = true;
    } else {
      throw InputError("host-api does not take " + excerpt(word));
    }
  }
}

Thread parse_thread(std::string_view settings) {
  Thread thread;
  for (const std::string_view word : testcase::split_words(settings)) {
    const auto [key, value] = split_setting(word);
    if (key != "copies") throw InputError("thread does not take " + excerpt(word));
    thread.copies = parse_amount(key, value);
  }
  return thread;
}

void parse_program_line(HostProgram& program, std::string_view line, int number) {
  std::string_view rest = line;
  const std::string_view first = take_word(rest);
  if (first == kOpeningWord) {
    parse_opening(program, rest);
  } else if (first == "thread") {
    program.threads.push_back(parse_thread(rest));
  } else {
    auto& calls = program.threads.empty() ? program.shared : program.threads.back().calls;
    calls.emplace_back(parse_call(line)).line = number;
  }
}

}  // namespace

bool is_host_text(std::string_view source) {
  for (std::string_view rest = source; !rest.empty();) {
    if (std::string_view line = take_code_line(rest); !line.empty())
      return take_word(line) == kOpeningWord;
  }
  return false;
}

std::string extension_of(const Case& test) { return test.is_kernel() ? ".cl" : ".clapi"; }

HostRun parse_host_run(std::string source, int first_line) {
  HostProgram program;
  int number = first_line;
  for (std::string_view rest = source; !rest.empty(); ++number) {
    try {
      if (const std::string_view line = take_code_line(rest); !line.empty())
        parse_program_line(program, line, number);
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", number, error.what()));
    }
  }
  return {std::move(program), std::move(source), first_line};
}

std::string format_call(const Call& call) {
  std::string text = call.name.empty() ? "" : call.name + " = ";
  text += name_of(call.verb);
  if (!call.queue.empty()) text += ' ' + call.queue;
  if (!call.object.empty()) text += ' ' + call.object;
  if (!call.source.empty()) text += " from=" + call.source;
  for (const auto& [key, field] : kNumberKeys) {
    if (call.*field != 0) text += fmt::format(" {}={}", key, call.*field);
  }
  for (const Flag flag : call.flags) text += fmt::format(" {}", name_of(flag));
  if (!call.after.empty()) text += " after=" + testcase::join_words(call.after, ",");
  return text;
}

std::string format_program(const HostProgram& program) {
  std::string text(kOpeningWord);
  if (program.repeat != 1) text += fmt::format(" repeat={}", program.repeat);
  if (program.delays != 0) text += fmt::format(" delays={}", program.delays);
  text += program.sequential ? " sequential\n" : "\n";
  for (const Call& call : program.shared) text += format_call(call) + '\n';
  for (const Thread& thread : program.threads) {
    text += thread.copies == 1 ? "thread\n" : fmt::format("thread copies={}\n", thread.copies);
    for (const Call& call : thread.calls) text += "  " + format_call(call) + '\n';
  }
  return text;
}

// By way of the text, which gives each call its line.
HostRun host_run(const HostProgram& program) { return parse_host_run(format_program(program), 1); }

Case with_program(Case test, const HostProgram& program) {
  test.body = parse_host_run(format_program(program), std::get<HostRun>(test.body).source_line);
  return test;
}

std::string_view name_of(Verb verb) { return kVerbs.at(static_cast<size_t>(verb)).name; }
std::string_view name_of(Flag flag) { return kFlagNames.name(flag); }

}  // namespace clhunt::api
