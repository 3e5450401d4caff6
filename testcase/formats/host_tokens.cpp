#include "testcase/formats/host_tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

constexpr std::array<std::pair<HostLanguage, std::string_view>, 9> kHostExtensions = {{
    {HostLanguage::C, ".c .cc .cpp .cxx .c++ .h .hh .hpp .hxx .m .mm .inc .inl .cu"},
    {HostLanguage::CSharp, ".cs"},
    {HostLanguage::Go, ".go .d"},
    {HostLanguage::Java, ".java .swift"},
    {HostLanguage::JavaScript, ".js .mjs .cjs .ts"},
    {HostLanguage::Julia, ".jl"},
    {HostLanguage::Kotlin, ".kt .kts .scala .groovy"},
    {HostLanguage::Python, ".py .pyw .pyx"},
    {HostLanguage::Rust, ".rs"},
}};

enum class Holes : uint8_t { None, Braces, Dollars };

struct LiteralForm {
  size_t opener = 1;  // its length
  std::string closer;
  bool raw = false;
  bool spans_lines = false;
  Holes holes = Holes::None;
};

// The literal that starts at `rest`, if one does. `prefix` holds the letters before it.
std::optional<LiteralForm> literal_form(std::string_view rest, std::string_view prefix,
                                        HostLanguage language) {
  using enum HostLanguage;
  const auto has = [prefix](const char* letters) {
    return prefix.find_first_of(letters) != std::string_view::npos;
  };
  if (language == Rust && prefix.ends_with('r')) {
    const size_t hashes = rest.find_first_not_of('#');
    if (hashes == std::string_view::npos || rest[hashes] != '"') return std::nullopt;
    return LiteralForm{hashes + 1, '"' + std::string(hashes, '#'), true, true};
  }
  if (rest.starts_with('`') && (language == Go || language == JavaScript))
    return LiteralForm{1, "`", language == Go, true, language == Go ? Holes::None : Holes::Dollars};
  if (rest.starts_with('\'') && language != Python && language != JavaScript &&
      language != Kotlin) {
    // A character, as opposed to a lifetime, a transpose or the separator in 1'000.
    const bool is_character = rest.size() > 2 && (rest[1] == '\\' || rest[2] == '\'');
    return is_character ? std::optional(LiteralForm{1, "'"}) : std::nullopt;
  }
  if (!rest.starts_with('"') && !rest.starts_with('\'')) return std::nullopt;
  if (const size_t open = rest.substr(0, 18).find('(');
      language == C && prefix.ends_with('R') && open != std::string_view::npos) {
    return LiteralForm{open + 1, ')' + std::string(rest.substr(1, open - 1)) + '"', true, true};
  }
  const bool verbatim = language == CSharp && has("@");
  const bool triple = language != C && language != Rust && language != Go && !verbatim &&
                      language != JavaScript && rest.starts_with(std::string(3, rest[0]));
  LiteralForm form{triple ? 3U : 1U, std::string(triple ? 3 : 1, rest[0])};
  form.spans_lines = triple || verbatim || language == Rust || language == Julia;
  form.raw = verbatim || (triple && (language == CSharp || language == Kotlin)) ||
             ((language == Python || language == Julia) && has("rR"));
  if ((language == Python && has("fF")) || (language == CSharp && has("$")))
    form.holes = Holes::Braces;
  if (language == Kotlin || (language == Julia && !form.raw)) form.holes = Holes::Dollars;
  return form;
}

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
  constexpr std::string_view kWritten = "ntrfv\\\"'?`$";
  if (const size_t known = kWritten.find(rest[0]); known != std::string_view::npos) {
    text += "\n\t\r\f\v\\\"'?`$"[known];
  } else if (line_end_length(rest) == 0) {
    text += {'\\', rest[0]};
  }
  rest.remove_prefix(std::max<size_t>(line_end_length(rest), 1));
}

void take_host_literal(std::string_view& rest, const LiteralForm& form, HostLanguage language,
                       HostToken& literal) {
  literal.text.clear();
  rest.remove_prefix(form.opener);
  const auto keep = [&](size_t kept, size_t dropped = 0) {
    literal.text += rest.substr(0, kept);
    rest.remove_prefix(kept + dropped);
  };
  const bool doubles_quotes = language == HostLanguage::CSharp && form.raw && form.opener == 1;
  while (!rest.empty() && (form.spans_lines || line_end_length(rest) == 0)) {
    const bool is_doubled = rest.size() > 1 && rest[1] == rest[0];
    const bool is_brace = form.holes == Holes::Braces && (rest[0] == '{' || rest[0] == '}');
    if (is_doubled && (is_brace || (doubles_quotes && rest[0] == '"'))) {
      keep(1, 1);
    } else if (rest.starts_with(form.closer)) {
      rest.remove_prefix(form.closer.size());
      return;
    } else if (rest[0] == '\\' && rest.size() > 1 && !form.raw) {
      keep(0, 1);
      take_host_escape(rest, literal.text);
    } else {
      literal.interpolated |= is_brace || (form.holes == Holes::Dollars && rest[0] == '$');
      // Even in Python's raw strings, a backslash keeps a quote from closing.
      keep(rest[0] == '\\' && rest.size() > 1 && language == HostLanguage::Python ? 2 : 1);
    }
  }
}

// Of a comment, or of a backslash that joins two lines.
size_t host_gap_length(std::string_view rest, HostLanguage language) {
  if (rest[0] == '\\' && line_end_length(rest.substr(1)) > 0)
    return 1 + line_end_length(rest.substr(1));
  const bool hashes = language == HostLanguage::Python || language == HostLanguage::Julia;
  if (rest.starts_with(hashes ? "#" : "//")) return take_line(rest).size();
  if (!hashes && rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  return 0;
}

HostToken take_host_token(std::string_view& rest, HostLanguage language) {
  const auto is_word = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '@';
  };
  HostToken token{HostToken::Kind::Word, {rest.begin(), std::ranges::find_if_not(rest, is_word)}};
  const std::string_view after = rest.substr(token.text.size());
  const bool is_prefix = token.text.size() <= 3 && !is_decimal(token.text);
  if (const auto form = is_prefix ? literal_form(after, token.text, language) : std::nullopt) {
    rest = after;
    token.kind = HostToken::Kind::Literal;
    take_host_literal(rest, *form, language, token);
    return token;
  }
  if (token.text.empty()) {
    const std::string_view two = rest.substr(0, 2);
    const bool is_pair = two == "<<" || two == "::" || two == "->" ||
                         (two.ends_with('=') && two.find_first_of("+=!<>:%") == 0);
    token = {HostToken::Kind::Sign, std::string(is_pair ? two : rest.substr(0, 1))};
  }
  rest.remove_prefix(token.text.size());
  return token;
}

}  // namespace

std::optional<HostLanguage> host_language_of(std::string_view extension) {
  for (const auto& [language, extensions] : kHostExtensions) {
    if (std::ranges::count(split_words(extensions), extension) != 0) return language;
  }
  return std::nullopt;
}

std::vector<HostToken> host_tokens(std::string_view source, HostLanguage language) {
  using enum HostLanguage;
  const bool needs_semicolons =
      language == C || language == CSharp || language == Java || language == Rust;
  std::vector<HostToken> tokens;
  std::vector<size_t> open = {HostToken::kNone};
  bool in_directive = false;
  bool after_break = false;
  for (std::string_view rest = source; !rest.empty();) {
    if (line_end_length(rest) > 0) {
      const bool in_block = open.size() == 1 || (language != Python && tokens[open.back()].is("{"));
      after_break |= std::exchange(in_directive, false) || (!needs_semicolons && in_block);
    }
    const bool is_blank = kBlanks.find(rest[0]) != std::string_view::npos;
    if (const size_t gap = is_blank ? 1 : host_gap_length(rest, language)) {
      rest.remove_prefix(gap);
      continue;
    }
    const size_t begin = source.size() - rest.size();
    HostToken token = take_host_token(rest, language);
    const HostToken first;
    const HostToken& last = tokens.empty() ? first : tokens.back();
    token.line = last.line + line_at(source.substr(last.begin), begin - last.begin) - 1;
    token.begin = begin;
    token.end = source.size() - rest.size();
    token.after_break = std::exchange(after_break, false);
    in_directive |= language == C && token.is("#");
    if ((token.is(")") || token.is("]") || token.is("}")) && open.size() > 1) {
      tokens[open.back()].partner = tokens.size();
      open.pop_back();
    }
    token.enclosing = open.back();
    if (token.is("(") || token.is("[") || token.is("{")) open.push_back(tokens.size());
    tokens.push_back(std::move(token));
  }
  return tokens;
}

}  // namespace clhunt::testcase
