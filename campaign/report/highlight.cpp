#include "campaign/report/highlight.hpp"

#include <algorithm>
#include <array>
#include <kainjow/mustache.hpp>

#include "testcase/numeric_type.hpp"
#include "testcase/tokens.hpp"

namespace clhunt::campaign {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"break",   "case",      "const",    "constant", "continue",  "default", "do",     "else",
     "enum",    "for",       "global",   "goto",     "if",        "inline",  "kernel", "local",
     "private", "read_only", "restrict", "return",   "sizeof",    "static",  "struct", "switch",
     "typedef", "union",     "volatile", "while",    "write_only"});

std::string_view style_of(const testcase::Token& token) {
  if (token.kind == testcase::TokenKind::Punctuation) return "";
  if (token.kind != testcase::TokenKind::Identifier) return "literal";
  if (std::ranges::count(kKeywords, token.text) != 0) return "keyword";
  const bool type = parse_numeric_type(token.text) || token.text == "void" ||
                    token.text == "bool" || token.text.ends_with("_t");
  return type ? "type" : "";
}

void append_span(std::string& html, std::string_view text, std::string_view style) {
  const std::string escaped = kainjow::mustache::html_escape(std::string(text));
  const bool plain = style.empty() || text.find_first_not_of(" \t\n") == std::string_view::npos;
  html += plain ? escaped : "<span class=\"" + std::string(style) + "\">" + escaped + "</span>";
}

}  // namespace

std::string highlighted(std::string_view source) {
  std::string html;
  size_t copied = 0;
  for (const testcase::Token& token : testcase::tokenize(source)) {
    append_span(html, source.substr(copied, token.offset - copied), "comment");
    append_span(html, token.text, style_of(token));
    copied = token.offset + token.text.size();
  }
  append_span(html, source.substr(copied), "comment");
  return html;
}

}  // namespace clhunt::campaign
