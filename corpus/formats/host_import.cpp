#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "corpus/case_text.hpp"
#include "corpus/formats/import.hpp"
#include "corpus/input_error.hpp"
#include "corpus/tokens.hpp"
#include "corpus/words.hpp"

namespace clhunt::corpus {
namespace {

enum class HostLanguage : uint8_t { C, Python };

// Literals that the host language, or clCreateProgramWithSource, joins into one text.
struct HostString {
  std::string text;
  size_t offset = 0;
  bool has_placeholders = false;
};

// Decodes the escape after a backslash, and removes it from `rest`.
void take_host_escape(std::string_view& rest, std::string& text) {
  const bool hex = rest[0] == 'x';
  const std::string_view digits = hex ? rest.substr(1, 2) : rest.substr(0, 3);
  unsigned value = 0;
  const char* end =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, hex ? 16 : 8).ptr;
  if (end != digits.data()) {
    if (value != 0) text += static_cast<char>(value);
    rest.remove_prefix(end - rest.data());
    return;
  }
  constexpr std::string_view kWritten = "ntrfv\\\"'?";
  if (const size_t known = kWritten.find(rest[0]); known != std::string_view::npos) {
    if (rest[0] != 'r') text += "\n\t\r\f\v\\\"'?"[known];
  } else if (rest[0] != '\n') {
    text += {'\\', rest[0]};
  }
  rest.remove_prefix(1);
}

// `rest` starts at the opening quote, and `prefix` holds the letters before it.
std::string take_host_literal(std::string_view& rest, std::string_view prefix,
                              HostLanguage language) {
  const bool python = language == HostLanguage::Python;
  const bool raw = python && prefix.find_first_of("rR") != std::string_view::npos;
  std::string closer(1, rest[0]);
  if (python && rest.starts_with(std::string(3, rest[0]))) closer.assign(3, rest[0]);
  rest.remove_prefix(closer.size());
  if (const size_t open = rest.substr(0, 17).find('(');
      !python && prefix.ends_with('R') && open != std::string_view::npos) {
    closer = fmt::format("){}\"", rest.substr(0, open));
    const std::string_view body = rest.substr(open + 1, rest.find(closer) - open - 1);
    rest.remove_prefix(std::min(open + 1 + body.size() + closer.size(), rest.size()));
    return std::string(body);
  }
  std::string text;
  while (!rest.empty() && !rest.starts_with(closer) && (closer.size() == 3 || rest[0] != '\n')) {
    const bool escape = rest[0] == '\\' && rest.size() > 1;
    const size_t length = escape && raw ? 2 : 1;
    if (!escape || raw) text += rest.substr(0, length);
    rest.remove_prefix(length);
    if (escape && !raw) take_host_escape(rest, text);
  }
  rest.remove_prefix(std::min(closer.size(), rest.size()));
  return text;
}

// An f-string doubles its braces; a single one is a placeholder.
void undouble_braces(HostString& literal) {
  std::string text;
  for (size_t at = 0; at < literal.text.size(); ++at) {
    const char c = literal.text[at];
    text += c;
    if (c != '{' && c != '}') continue;
    literal.has_placeholders |= literal.text[at + 1] != c;
    if (literal.text[at + 1] == c) ++at;
  }
  literal.text = std::move(text);
}

size_t host_comment_length(std::string_view rest, HostLanguage language) {
  if (rest.starts_with(language == HostLanguage::Python ? "#" : "//"))
    return std::min(rest.find('\n'), rest.size());
  if (language == HostLanguage::C && rest.starts_with("/*"))
    return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  return 0;
}

std::vector<HostString> find_host_strings(std::string_view source, HostLanguage language) {
  std::vector<HostString> strings;
  bool joins = false;
  std::string brackets = " ";
  for (std::string_view rest = source; !rest.empty();) {
    if (const size_t comment = host_comment_length(rest, language); comment > 0) {
      rest.remove_prefix(comment);
      continue;
    }
    const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word));
    rest.remove_prefix(word.size());
    if ((rest.starts_with('"') || rest.starts_with('\'')) && !is_decimal(word)) {
      HostString literal{.offset = source.size() - rest.size()};
      literal.text = take_host_literal(rest, word, language);
      if (word.find_first_of("fF") != std::string_view::npos) undouble_braces(literal);
      if (!std::exchange(joins, true)) strings.push_back({.offset = literal.offset});
      strings.back().text += literal.text;
      strings.back().has_placeholders |= literal.has_placeholders;
    } else if (!word.empty()) {
      joins = false;
      if (rest.starts_with('\'')) rest.remove_prefix(1);  // as in 1'000
    } else {
      const char c = rest[0];
      rest.remove_prefix(1);
      const bool python = language == HostLanguage::Python;
      const bool in_list = c == ',' && brackets.back() == (python ? '[' : '{');
      const bool ends_statement = python && c == '\n' && brackets.size() == 1;
      if (c == '\\' && rest.starts_with('\n')) rest.remove_prefix(1);
      if (c == '(' || c == '[' || c == '{') brackets += c;
      if ((c == ')' || c == ']' || c == '}') && brackets.size() > 1) brackets.pop_back();
      if (joins && in_list && python) strings.back().text += '\n';
      joins &= !ends_statement &&
               (in_list || std::string_view(" \t\n\\+").find(c) != std::string_view::npos);
    }
  }
  return strings;
}

bool defines_kernel(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  const auto keyword =
      std::ranges::adjacent_find(tokens, [](const Token& first, const Token& second) {
        return (first.text == "kernel" || first.text == "__kernel") &&
               (second.text == "void" || second.text == "__attribute__");
      });
  return std::ranges::find(keyword, tokens.end(), "{", &Token::text) != tokens.end();
}

// The arguments of macros such as STRINGIFY(kernel void k() { ... }).
std::vector<HostString> find_stringified(std::string_view source) {
  std::vector<HostString> strings;
  size_t depth = 0;
  size_t open = 0;
  for (const Token& token : tokenize(source)) {
    if (token.text == "(" && depth++ == 0) open = token.offset + 1;
    if (token.text != ")" || depth == 0) continue;
    if (--depth == 0) {
      strings.push_back({std::string(source.substr(open, token.offset - open)), open});
    }
  }
  return strings;
}

std::optional<HostLanguage> host_language_of(const ImportedFile& file) {
  constexpr std::array<std::string_view, 11> kCExtensions = {
      ".c", ".cc", ".cpp", ".cxx", ".c++", ".h", ".hh", ".hpp", ".m", ".mm", ".inc"};
  const std::string extension = lower_case(file.path.extension().string());
  if (extension == ".py") return HostLanguage::Python;
  // Some .cl files are one string literal, for the host to #include.
  const bool is_literal = trim(file.text).starts_with("R\"") || trim(file.text).starts_with('"');
  if (is_literal || std::ranges::find(kCExtensions, extension) != kCExtensions.end())
    return HostLanguage::C;
  return std::nullopt;
}

}  // namespace

std::vector<Imported> import_host_strings(const ImportedFile& file) {
  const std::optional<HostLanguage> language = host_language_of(file);
  if (!language) return {};
  const auto lacks_kernel = [](const HostString& string) { return !defines_kernel(string.text); };
  std::vector<HostString> strings = find_host_strings(file.text, *language);
  std::erase_if(strings, lacks_kernel);
  if (strings.empty() && language == HostLanguage::C) strings = find_stringified(file.text);
  std::erase_if(strings, lacks_kernel);
  if (strings.empty() && (language == HostLanguage::Python || !defines_kernel(file.text))) {
    throw InputError(file.path.string() + ": no string in this file defines a kernel");
  }
  std::vector<Imported> cases;
  int line = 1;
  size_t counted = 0;
  for (HostString& string : strings) {
    line += line_at(file.text.substr(counted), string.offset - counted) - 1;
    counted = string.offset;
    if (string.has_placeholders) {
      throw InputError(fmt::format(
          "{}:{}: this f-string is completed at run time; print it to a .cl file and give that",
          file.path.string(), line));
    }
    if (!string.text.ends_with('\n')) string.text += '\n';
    Case test = parse_case(string.text, file.path.string());
    test.source_line += line - 1;
    cases.push_back({std::to_string(cases.size() + 1), file.path, std::move(test)});
  }
  return cases;
}

}  // namespace clhunt::corpus
