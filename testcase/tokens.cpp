#include "testcase/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

bool is_digit_char(char c) { return c >= '0' && c <= '9'; }
bool is_word_char(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

size_t unicode_space_length(std::string_view rest) {
  if (rest.empty() || static_cast<unsigned char>(rest[0]) < 0x80) return 0;
  for (const std::string_view space :
       {"\u0085", "\u00a0", "\u1680", "\u180e", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000"}) {
    if (rest.starts_with(space)) return space.size();
  }
  const std::string_view three = rest.substr(0, 3);
  return three.size() == 3 && three >= "\u2000" && three <= "\u200a" ? 3 : 0;
}

bool continues_word(std::string_view rest) {
  return !rest.empty() && is_word_char(rest[0]) && unicode_space_length(rest) == 0;
}

// A backslash that joins two lines. Compilers allow blanks after it.
size_t splice_length(std::string_view rest) {
  if (!rest.starts_with('\\')) return 0;
  const size_t end = std::min(rest.find_first_not_of(" \t", 1), rest.size());
  const size_t line_end = line_end_length(rest.substr(end));
  return line_end == 0 ? 0 : end + line_end;
}

size_t number_length(std::string_view rest) {
  size_t end = 1;
  for (; end < rest.size(); ++end) {
    const char c = rest[end];
    const bool exponent_sign =
        (c == '+' || c == '-') &&
        std::string_view("eEpP").find(rest[end - 1]) != std::string_view::npos;
    if (!continues_word(rest.substr(end)) && c != '.' && !exponent_sign) break;
  }
  return end;
}

// An unclosed literal ends with its line.
size_t quoted_length(std::string_view rest) {
  size_t end = 1;
  while (end < rest.size() && line_end_length(rest.substr(end)) == 0) {
    if (rest[end] == rest[0]) return end + 1;
    end += rest[end] == '\\' ? std::max<size_t>(splice_length(rest.substr(end)), 2) : 1;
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
    size_t end = 1;
    while (continues_word(rest.substr(end))) ++end;
    return {TokenKind::Identifier, end};
  }
  if (rest[0] == '"') return {TokenKind::String, quoted_length(rest)};
  if (rest[0] == '\'') return {TokenKind::Character, quoted_length(rest)};
  return {TokenKind::Punctuation, punctuation_length(rest)};
}

// The length of the comment that `rest` starts with; zero if none.
size_t comment_length(std::string_view rest) {
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (!rest.starts_with("//")) return 0;
  size_t end = 2;
  while (end < rest.size() && rest[end] != '\n' && rest[end] != '\r')
    end += rest[end] == '\\' ? std::max<size_t>(splice_length(rest.substr(end)), 1) : 1;
  return end;
}

size_t space_length(std::string_view rest) {
  if (rest.empty()) return 0;
  return std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : unicode_space_length(rest);
}

// Of the comment, space or token that `rest` starts with.
size_t item_length(std::string_view rest) {
  const size_t blank = comment_length(rest) + space_length(rest);
  return blank > 0 ? blank : leading_token(rest).second;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source) {
  std::vector<Token> tokens;
  bool line_start = true;
  bool in_directive = false;
  for (size_t at = 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    if (rest[0] == '\n' || rest[0] == '\r') line_start = true;
    if (const size_t blank = space_length(rest) + comment_length(rest) + splice_length(rest)) {
      at += blank;
      continue;
    }
    if (line_start) in_directive = rest[0] == '#';
    const auto [kind, length] = leading_token(rest);
    tokens.push_back(
        {kind, rest.substr(0, length), at, in_directive, std::exchange(line_start, false)});
    at += length;
  }
  return tokens;
}

std::vector<std::string_view> find_comments(std::string_view source) {
  std::vector<std::string_view> comments;
  for (; !source.empty(); source.remove_prefix(item_length(source))) {
    if (const size_t length = comment_length(source)) comments.push_back(source.substr(0, length));
  }
  return comments;
}

std::optional<size_t> find_unicode_space(std::string_view source) {
  for (size_t at = 0; at < source.size(); at += item_length(source.substr(at))) {
    if (unicode_space_length(source.substr(at)) > 0) return at;
  }
  return std::nullopt;
}

size_t leading_space(std::string_view text) {
  size_t end = 0;
  while (const size_t space = space_length(text.substr(end))) end += space;
  return end;
}

}  // namespace clhunt::testcase
