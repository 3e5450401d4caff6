#include "testcase/unread_keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "testcase/argument_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/line_settings.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// clhunt's own notes, and the commands of Doxygen and its kin.
bool is_documentation(std::string_view name) {
  constexpr std::string_view kNames =
      "title origin long-running severity cures pass finding status mark rule observed "
      "attention author authors brief bug copyright date deprecated "
      "details file ingroup license note par param post pre ref remark remarks return returns "
      "retval sa see since todo tparam version warning";
  return std::ranges::count(split_words(kNames), name.substr(0, name.find('['))) != 0;
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t replaced = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

bool resembles(std::string_view name, std::string_view key) {
  return name.find(key) != std::string_view::npos || (name.size() >= 3 && key.starts_with(name)) ||
         (name.size() <= key.size() + 2 && edit_distance(name, key) <= 2);
}

bool reads_as_expectation(std::string_view text) {
  if (names_data_file(text)) return true;
  const std::string_view name = take_word(text, " \t,:=");
  const std::vector<std::string_view> values = split_words(text, " \t,:={}[]");
  const auto is_value = [](std::string_view word) {
    return word.find_first_of("0123456789?") < 3 || lower_case(word).ends_with("nan") ||
           lower_case(word).ends_with("inf");
  };
  return !is_decimal(name) && !values.empty() && std::ranges::all_of(values, is_value);
}

// Prose after a key's name is documentation, as with Doxygen's own @arg.
bool reads_as(Key key, std::string_view text) try {
  switch (key) {
    case Key::Version: return is_decimal(text);
    case Key::Kernel: return is_identifier(text);
    case Key::Options: return text.starts_with('-');
    case Key::Build: return kRouteNames.parse(text).has_value();
    case Key::Requires: return text.starts_with("cl_") || text.find("opencl") < 3;
    case Key::Local: return text == "null" || !parse_sizes(text).empty();
    case Key::Global:
    case Key::Offset: return !parse_sizes(text).empty();
    case Key::Arg: return !parse_argument_line(text).argument.name.empty();
    case Key::Expect: return reads_as_expectation(text);
    case Key::Outcome: return parse_outcome(take_word(text)) && take_quoted(text);
    case Key::Printed:
    case Key::Earlier: return take_quoted(text).has_value();
    case Key::Got: return names_data_file(text);
    case Key::Module: return text.starts_with("file=");
    case Key::Source: break;
  }
  return false;
} catch (const InputError&) {
  return false;
}

std::optional<Key> meant_key(std::string_view name, std::string_view text) {
  for (size_t index = 0; index < kKeyNames.names.size(); ++index) {
    const auto key = static_cast<Key>(index);
    if (resembles(name, kKeyNames.name(key)) && reads_as(key, text)) return key;
  }
  return std::nullopt;
}

class UnreadKeyFinder {
 public:
  UnreadKeyFinder(const Header& header, const Case& test) : header_(header), test_(test) {
    for (const HeaderLine& line : header.lines) {
      if (line.key) keys_.insert(*line.key);
    }
  }

  std::vector<UnreadKey> find(std::string_view text) {
    scan_comments(text.substr(0, header_.begin), 1);
    // clhunt writes its version, then the notes, and then the other keys.
    bool in_own_place = opens_with_version();
    for (const HeaderLine& line : header_.lines) {
      in_own_place &= !line.key || line.key == Key::Version;
      if (line.name.empty()) scan_line(line.text, line.line);
      if (!line.name.empty() && !line.key) check_note(line, in_own_place);
    }
    if (!keys_.contains(Key::Source))
      scan_comments(text.substr(header_.end), line_at(text, header_.end));
    return std::move(found_);
  }

 private:
  bool opens_with_version() const {
    return !header_.lines.empty() && header_.lines.front().key == Key::Version;
  }

  // What clhunt has stored must open, whatever comments came along with the kernel.
  bool is_stored(Key meant) const {
    return opens_with_version() && (keys_.contains(Key::Outcome) || keys_.contains(Key::Source) ||
                                    (keys_.contains(Key::Kernel) && keys_.contains(meant)));
  }

  bool names_argument(std::string_view text) const {
    return test_.is_kernel() && find_argument(test_.run(), take_word(text, " \t,:=")) != nullptr;
  }

  void check_note(const HeaderLine& note, bool in_own_place) {
    const std::string name = lower_case(note.name);
    if (is_documentation(name)) return;
    std::string_view text = std::string_view(note.text).substr(0, note.text.find("//"));
    text = trim(text.substr(text.find_first_of(":=") == 0 ? 1 : 0));
    std::optional<Key> meant = meant_key(name, text);
    if (!meant && reads_as(Key::Arg, text)) meant = Key::Arg;
    if (!meant && names_argument(text) && reads_as(Key::Expect, text)) meant = Key::Expect;
    const std::string unknown = excerpt('@' + note.name) + " is not a key";
    if (meant) {
      found_.push_back({note.line,
                        fmt::format("{}; write @{}, or @note for a line that has no effect",
                                    unknown, kKeyNames.name(*meant)),
                        !(in_own_place && is_stored(*meant))});
    } else if (!in_own_place || !is_stored(Key::Kernel)) {
      found_.push_back({note.line, unknown + ", so the line is a note and has no effect"});
    }
  }

  void scan_comments(std::string_view text, int line) {
    if (text.find('@') == std::string_view::npos) return;
    auto counted = text.begin();
    for (std::string_view comment : find_comments(text)) {
      line += line_at({counted, comment.begin()}, SIZE_MAX) - 1;
      counted = comment.begin();
      for (int inner = line; !comment.empty(); ++inner) scan_line(take_line(comment), inner);
    }
  }

  // A line of a comment counts if its first word starts with @. It may hold several keys.
  void scan_line(std::string_view text, int line) {
    text.remove_prefix(leading_space(text));
    text.remove_prefix(std::min(text.find_first_not_of("/*!<"), text.size()));
    text.remove_prefix(leading_space(text));
    if (!text.starts_with('@')) return;
    text = text.substr(0, std::min(text.find("*/"), text.find("//")));
    for (std::string_view value : split_words(text, "@")) {
      const std::string name = lower_case(take_word(value, " \t:="));
      value.remove_prefix(std::min(value.find_first_not_of(" \t:="), value.size()));
      if (!is_documentation(name)) check_comment(name, trim(value), line);
    }
  }

  void check_comment(const std::string& name, std::string_view value, int line) {
    const std::optional<Key> exact = kKeyNames.parse(name);
    const bool is_exact =
        exact && (reads_as(*exact, value) || (exact == Key::Expect && names_argument(value)));
    const std::optional<Key> meant = is_exact ? exact : meant_key(name, value);
    if (!meant) return;
    // Documentation says such things as `@kernel blur`, `@offset 16` and `@local_size 64` too.
    const bool is_data = meant == Key::Expect || meant == Key::Printed || meant == Key::Arg;
    const bool is_prose = meant == Key::Kernel || meant == Key::Offset || meant == Key::Requires;
    const bool is_clear = is_data || (is_exact && !is_prose);
    found_.push_back({line,
                      fmt::format("{} is not read here; a header line is '// @{} ...' on a line "
                                  "of its own, above the code",
                                  excerpt('@' + name), kKeyNames.name(*meant)),
                      is_clear && !is_stored(*meant) && !keys_.contains(Key::Source)});
  }

  const Header& header_;
  const Case& test_;
  std::set<Key> keys_;
  std::vector<UnreadKey> found_;
};

}  // namespace

std::vector<UnreadKey> find_unread_keys(std::string_view text, const Header& header,
                                        const Case& test) {
  return UnreadKeyFinder(header, test).find(text);
}

}  // namespace clhunt::testcase
