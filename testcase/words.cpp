#include "testcase/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "testcase/tokens.hpp"

namespace clhunt::testcase {

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return upper;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_decimal(text.substr(0, 1)) &&
         std::ranges::all_of(
             text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; });
}

bool is_decimal(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (auto word = take_word(text, separators); !word.empty(); word = take_word(text, separators)) {
    words.push_back(word);
  }
  return words;
}

std::string join_words(const std::vector<std::string>& words, std::string_view separator) {
  std::string joined;
  for (size_t index = 0; index < words.size(); ++index) {
    if (index > 0) joined += separator;
    joined += words[index];
  }
  return joined;
}

size_t line_end_length(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

bool ends_with_line_end(std::string_view text) {
  return text.ends_with('\n') || text.ends_with('\r');
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(
      text.begin(), std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  text.remove_prefix(line.size());
  text.remove_prefix(line_end_length(text));
  return line;
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

std::optional<std::string> take_quoted(std::string_view& text) {
  size_t at = text.find_first_not_of(kBlanks);
  if (at == std::string_view::npos || text[at] != '"') return std::nullopt;
  std::string decoded;
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] != '\\' || at + 1 == text.size()) {
      decoded += text[at];
      continue;
    }
    const char escape = text[++at];
    if (escape == 'x') {
      const std::string_view digits = text.substr(at + 1, 2);
      unsigned char byte = 0;
      const char* end = digits.data() + digits.size();
      if (digits.size() != 2 || std::from_chars(end - 2, end, byte, 16).ptr != end) {
        return std::nullopt;
      }
      decoded += static_cast<char>(byte);
      at += 2;
    } else if (const size_t known = std::string_view("nt\"\\").find(escape); known < 4) {
      decoded += "\n\t\"\\"[known];
    } else {
      return std::nullopt;
    }
  }
  if (at >= text.size()) return std::nullopt;
  text.remove_prefix(at + 1);
  return decoded;
}

std::string quote(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const size_t length = utf8_length(text);
    if (const size_t known = std::string_view("\n\t\"\\").find(text[0]); known < 4) {
      quoted += {'\\', "nt\"\\"[known]};
    } else if (length == 0 || byte < 0x20 || byte == 0x7f) {
      quoted += fmt::format("\\x{:02x}", byte);
    } else if (length > 1 && leading_space(text.substr(0, length)) > 0) {
      // A header reads a bare no-break space as a blank.
      for (const char c : text.substr(0, length))
        quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    } else {
      quoted += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return quoted + '"';
}

std::string excerpt(std::string_view text) {
  constexpr size_t kShown = 60;
  const std::string quoted = quote(text.substr(0, kShown));
  return fmt::format("'{}{}'", quoted.substr(1, quoted.size() - 2),
                     text.size() > kShown ? "..." : "");
}

size_t utf8_length(std::string_view text) {
  const auto byte = [text](size_t at) { return static_cast<unsigned char>(text[at]); };
  const unsigned char lead = byte(0);
  if (lead < 0x80) return 1;
  const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length) return 0;
  for (size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xc0) != 0x80) return 0;
  }
  const bool overlong = (lead == 0xe0 && byte(1) < 0xa0) || (lead == 0xf0 && byte(1) < 0x90);
  const bool unassigned = (lead == 0xed && byte(1) > 0x9f) || (lead == 0xf4 && byte(1) > 0x8f);
  return overlong || unassigned ? 0 : length;
}

int line_at(std::string_view text, size_t offset) {
  int line = 1;
  for (size_t at = 0; at < std::min(offset, text.size()); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && line_end_length(text.substr(at)) == 1)) ++line;
  }
  return line;
}

}  // namespace clhunt::testcase
