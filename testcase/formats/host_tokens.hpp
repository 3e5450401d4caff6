// A host program as words, signs and decoded string literals, whatever its language.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clhunt::testcase {

// Each stands for the languages that write comments and strings as it does.
enum class HostLanguage : uint8_t { C, CSharp, Go, Java, JavaScript, Julia, Kotlin, Python, Rust };

// By a file's extension, with its dot and in lower case.
std::optional<HostLanguage> host_language_of(std::string_view extension);

struct HostToken {
  enum class Kind : uint8_t { Word, Literal, Sign };

  Kind kind = Kind::Sign;
  std::string text;  // of a literal, its value
  size_t begin = 0;
  size_t end = 0;
  int line = 1;
  bool interpolated = false;  // a literal with holes that the program fills
  // The end of a statement stands before it: a line end, where the language lets that end one.
  bool after_break = false;
  size_t partner = kNone;    // of an opening bracket, the index of the closing one
  size_t enclosing = kNone;  // the index of the innermost open bracket

  static constexpr size_t kNone = SIZE_MAX;
  bool is(std::string_view spelling) const { return kind != Kind::Literal && text == spelling; }
};

std::vector<HostToken> host_tokens(std::string_view source, HostLanguage language);

}  // namespace clhunt::testcase
