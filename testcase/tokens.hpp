// A forgiving C lexer, for work on source text that must not depend on Clang.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace clhunt::testcase {

enum class TokenKind : uint8_t { Identifier, Number, String, Character, Punctuation };

struct Token {
  TokenKind kind;
  std::string_view text;  // a view into the source
  size_t offset;
  bool in_directive;         // on a line that starts with #
  bool starts_line = false;  // a line as the preprocessor sees it, with its continuations
};

// Drops comments and white space. Accepts any bytes.
std::vector<Token> tokenize(std::string_view source);

// The comments, as views into the source.
std::vector<std::string_view> find_comments(std::string_view source);

// The offset of the first space that is not ASCII, outside comments and literals.
std::optional<size_t> find_unicode_space(std::string_view source);

// The length of the white space that `text` starts with. Like Clang, this knows Unicode's spaces.
size_t leading_space(std::string_view text);

}  // namespace clhunt::testcase
