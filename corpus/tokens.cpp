#include "corpus/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace clhunt::corpus {
namespace {

bool is_digit_char(char c) { return c >= '0' && c <= '9'; }
bool is_word_char(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

size_t number_length(std::string_view rest) {
  size_t end = 1;
  for (; end < rest.size(); ++end) {
    const char c = rest[end];
    const bool exponent_sign =
        (c == '+' || c == '-') &&
        std::string_view("eEpP").find(rest[end - 1]) != std::string_view::npos;
    if (!is_word_char(c) && c != '.' && !exponent_sign) break;
  }
  return end;
}

// An unclosed literal ends with its line.
size_t quoted_length(std::string_view rest) {
  size_t end = 1;
  while (end < rest.size() && rest[end] != '\n') {
    if (rest[end] == rest[0]) return end + 1;
    end += rest[end] == '\\' ? 2 : 1;
  }
  return std::min(end, rest.size());
}

size_t punctuation_length(std::string_view rest) {
  for (const std::string_view spelling :
       {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
        "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"}) {
    if (rest.starts_with(spelling)) return spelling.size();
  }
  return 1;
}

std::pair<TokenKind, size_t> leading_token(std::string_view rest) {
  if (is_digit_char(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit_char(rest[1]))) {
    return {TokenKind::Number, number_length(rest)};
  }
  if (is_word_char(rest[0])) {
    return {TokenKind::Identifier, std::ranges::find_if_not(rest, is_word_char) - rest.begin()};
  }
  if (rest[0] == '"') return {TokenKind::String, quoted_length(rest)};
  if (rest[0] == '\'') return {TokenKind::Character, quoted_length(rest)};
  return {TokenKind::Punctuation, punctuation_length(rest)};
}

// The length of the comment, line splice or blank that `rest` starts with; zero if none.
size_t blank_length(std::string_view rest) {
  if (rest.starts_with("//")) {
    size_t end = rest.find('\n');
    while (end != std::string_view::npos && rest[end - 1] == '\\') end = rest.find('\n', end + 1);
    return std::min(end, rest.size());
  }
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest.starts_with("\\\n")) return 2;
  return std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : 0;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  bool line_start = true;
  bool in_directive = false;
  for (size_t at = 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    if (rest[0] == '\n') line_start = true;
    if (const size_t blank = blank_length(rest); blank > 0) {
      at += blank;
      continue;
    }
    if (std::exchange(line_start, false)) in_directive = rest[0] == '#';
    const auto [kind, length] = leading_token(rest);
    tokens.push_back({kind, rest.substr(0, length), at, in_directive});
    at += length;
  }
  return tokens;
}

}  // namespace clhunt::corpus
