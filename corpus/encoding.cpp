#include "corpus/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "corpus/files.hpp"
#include "corpus/input_error.hpp"
#include "corpus/tokens.hpp"
#include "corpus/words.hpp"

namespace clhunt::corpus {
namespace {

constexpr char32_t kByteOrderMark = 0xfeff;
constexpr char32_t kReplacement = 0xfffd;

struct WideEncoding {
  size_t unit_bytes;
  bool big_endian;

  char32_t unit(std::string_view bytes, size_t index) const {
    char32_t value = 0;
    for (size_t byte = 0; byte < unit_bytes; ++byte) {
      const size_t at = index * unit_bytes + (big_endian ? byte : unit_bytes - 1 - byte);
      value = value << 8 | static_cast<unsigned char>(bytes[at]);
    }
    return value;
  }
};

// Without a mark, source code gives itself away by opening with ASCII.
std::optional<WideEncoding> detect_wide_encoding(std::string_view bytes) {
  constexpr std::array<WideEncoding, 4> kEncodings = {
      {{4, false}, {4, true}, {2, false}, {2, true}}};
  for (const WideEncoding encoding : kEncodings) {
    if (bytes.size() < 2 * encoding.unit_bytes) continue;
    const char32_t first = encoding.unit(bytes, 0);
    const char32_t second = encoding.unit(bytes, 1);
    const bool ascii = first != 0 && first < 0x80 && second != 0 && second < 0x80;
    if (first == kByteOrderMark || ascii) return encoding;
  }
  return std::nullopt;
}

void append_utf8(std::string& text, char32_t point) {
  if (point > 0x10ffff || (point >= 0xd800 && point < 0xe000)) point = kReplacement;
  const int trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLeads = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeads.at(trailing) | point >> (6 * trailing));
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | (point >> shift & 0x3f));
  }
}

std::string from_wide(std::string_view bytes, WideEncoding encoding) {
  std::string text;
  const size_t count = bytes.size() / encoding.unit_bytes;
  for (size_t index = 0; index < count; ++index) {
    char32_t point = encoding.unit(bytes, index);
    if (point >> 10 == 0x36 && index + 1 < count && encoding.unit(bytes, index + 1) >> 10 == 0x37) {
      point = 0x10000 + ((point & 0x3ff) << 10 | (encoding.unit(bytes, ++index) & 0x3ff));
    }
    append_utf8(text, point);
  }
  return text;
}

// CR CR LF is what a second conversion to CRLF leaves. Marks also stand where files were joined.
std::string with_plain_lines(std::string_view text) {
  std::string plain;
  plain.reserve(text.size() + 1);
  while (!text.empty()) {
    while (text.starts_with(kUtf8Mark)) text.remove_prefix(kUtf8Mark.size());
    const auto end = std::ranges::find_if(text, [](char c) { return c == '\r' || c == '\n'; });
    plain.append(text.begin(), end).push_back('\n');
    text.remove_prefix(end - text.begin());
    const size_t line_end = text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : 1;
    text.remove_prefix(std::min(line_end, text.size()));
  }
  return plain;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t length = utf8_length(text);
    if (length == 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

// Tells, for offsets that only grow, whether they lie in a string or character literal.
class LiteralFinder {
 public:
  explicit LiteralFinder(std::string_view source) : tokens_(tokenize(source)) {}

  bool holds(size_t offset) {
    const auto is_past = [offset](const Token& token) {
      return token.offset + token.text.size() <= offset;
    };
    while (next_ < tokens_.size() && is_past(tokens_[next_])) ++next_;
    if (next_ == tokens_.size() || tokens_[next_].offset > offset) return false;
    return tokens_[next_].kind == TokenKind::String || tokens_[next_].kind == TokenKind::Character;
  }

 private:
  std::vector<Token> tokens_;
  size_t next_ = 0;
};

// Bytes that are not UTF-8 are read as Latin-1, except in a literal, which must keep its value.
std::string from_code_page(std::string_view bytes) {
  LiteralFinder literals(bytes);
  std::string text;
  for (size_t at = 0; at < bytes.size();) {
    const size_t length = utf8_length(bytes.substr(at));
    const auto byte = static_cast<unsigned char>(bytes[at]);
    if (length > 0) {
      text += bytes.substr(at, length);
    } else if (literals.holds(at)) {
      text += fmt::format("\\{:o}", byte);
    } else {
      append_utf8(text, byte);
    }
    at += std::max<size_t>(length, 1);
  }
  return text;
}

// Code that was pasted from a web page or a document has spaces that not every compiler knows.
std::string with_ascii_spaces(std::string text) {
  constexpr std::array<std::string_view, 7> kSpaces = {"\u00a0", "\u2002", "\u2003", "\u2009",
                                                       "\u200b", "\u202f", "\u3000"};
  if (std::ranges::none_of(kSpaces, [&text](std::string_view space) {
        return text.find(space) != std::string::npos;
      }))
    return text;
  LiteralFinder literals(text);
  std::string plain;
  for (size_t at = 0; at < text.size();) {
    const std::string_view character =
        std::string_view(text).substr(at, utf8_length(std::string_view(text).substr(at)));
    const bool is_space =
        std::ranges::find(kSpaces, character) != kSpaces.end() && !literals.holds(at);
    plain += is_space ? " " : character;
    at += character.size();
  }
  return plain;
}

}  // namespace

std::string decode_text(std::string_view bytes, std::string_view file_name) {
  std::string narrowed;
  if (const auto encoding = detect_wide_encoding(bytes)) {
    narrowed = from_wide(bytes, *encoding);
    bytes = narrowed;
  }
  // NULs come from a dumped C string, and Ctrl-Z ends a DOS file.
  const size_t last = bytes.find_last_not_of(std::string_view("\0\x1a\r\n", 4)) + 1;
  bytes = bytes.substr(0, bytes.find_first_of(std::string_view("\0\x1a", 2), last));
  std::string text = with_plain_lines(bytes);
  if (const size_t nul = text.find('\0'); nul != std::string::npos) {
    throw InputError(fmt::format("{}:{}: a NUL byte; this is binary data, not source text",
                                 file_name, line_at(text, nul)));
  }
  if (!is_utf8(text)) text = from_code_page(text);
  return text;
}

std::string read_text(const std::filesystem::path& path) {
  return with_ascii_spaces(decode_text(read_file(path), path.string()));
}

std::string read_named_source(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) {
    throw InputError(fmt::format("cannot read {}: not a regular file", path.string()));
  }
  return read_text(path);
}

}  // namespace clhunt::corpus
