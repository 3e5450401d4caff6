// A forgiving C lexer, for work on source text that must not depend on Clang.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace clhunt::corpus {

enum class TokenKind : uint8_t { Identifier, Number, String, Character, Punctuation };

struct Token {
  TokenKind kind;
  std::string_view text;  // a view into the source
  size_t offset;
  bool in_directive;  // on a line that starts with #
};

// Drops comments and white space. Accepts any bytes.
std::vector<Token> tokenize(std::string_view source);

}  // namespace clhunt::corpus
