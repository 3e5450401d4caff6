#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "capture/programs.hpp"
#include "testcase/tokens.hpp"

namespace clhunt::capture {
namespace {

using testcase::Token;
using Declaration = std::span<const Token>;
using Renames = std::map<std::string_view, std::string>;

int nesting_change(const Token& token) {
  if (token.text == "(" || token.text == "{" || token.text == "[") return 1;
  return token.text == ")" || token.text == "}" || token.text == "]" ? -1 : 0;
}

// Those at the top level, each up to its semicolon or to the end of its function's body.
std::vector<Declaration> declarations_in(Declaration tokens) {
  std::vector<Declaration> found;
  int depth = 0;
  bool has_parameters = false;
  bool has_value = false;
  for (size_t begin = 0, at = 0; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    if (depth == 0) {
      has_value |= text == "=";
      has_parameters |= text == "(" && at > 0 && tokens[at - 1].text != "__attribute__";
    }
    depth += nesting_change(tokens[at]);
    if (depth != 0 || (text != ";" && (text != "}" || !has_parameters || has_value))) continue;
    found.push_back(tokens.subspan(begin, at + 1 - begin));
    begin = at + 1;
    has_parameters = has_value = false;
  }
  return found;
}

// The last name outside brackets that comes before the parameters or the value.
std::string_view declared_name(Declaration declaration) {
  std::string_view name;
  std::string_view before;
  int depth = 0;
  for (const Token& token : declaration) {
    if (depth == 0 && (token.text == "=" || (token.text == "(" && before != "__attribute__")))
      break;
    if (depth == 0 && token.kind == testcase::TokenKind::Identifier &&
        token.text != "__attribute__")
      name = token.text;
    depth += nesting_change(token);
    before = token.text;
  }
  return name;
}

bool has_specifier(Declaration declaration, std::string_view word) {
  const auto body = std::ranges::find(declaration, "{", &Token::text);
  return std::ranges::find(declaration.begin(), body, word, &Token::text) != body;
}

std::string_view renamed(const Token& token, const Renames& renames) {
  const auto found = renames.find(token.text);
  return found != renames.end() ? found->second : token.text;
}

std::string spelling_of(Declaration declaration, const Renames& renames) {
  std::string spelling;
  for (const Token& token : declaration) spelling.append(renamed(token, renames)) += ' ';
  return spelling;
}

class Joiner {
 public:
  void add(std::string_view unit) {
    std::vector<Token> tokens = testcase::tokenize(unit);
    std::erase_if(tokens, [](const Token& token) { return token.in_directive; });
    const std::vector<Declaration> declarations = declarations_in(tokens);
    const Renames renames = renames_for(declarations);
    size_t copied = 0;
    for (const Declaration declaration : declarations) {
      const bool is_repeat = !spellings_.insert(spelling_of(declaration, renames)).second;
      for (const Token& token : declaration) {
        if (!is_repeat || &token == declaration.data())
          text_ += unit.substr(copied, token.offset - copied);
        if (!is_repeat) text_ += renamed(token, renames);
        copied = token.offset + token.text.size();
      }
      names_.insert(declared_name(declaration));
    }
    text_.append(unit.substr(copied)) += '\n';
    ++units_;
  }
  const std::string& text() const { return text_; }

 private:
  // Two units may each have a static or a typedef of their own under one name.
  Renames renames_for(const std::vector<Declaration>& declarations) const {
    Renames renames;
    for (const Declaration declaration : declarations) {
      const std::string_view name = declared_name(declaration);
      const bool is_private = has_specifier(declaration, "static") ||
                              (has_specifier(declaration, "typedef") &&
                               !spellings_.contains(spelling_of(declaration, renames)));
      if (is_private && names_.contains(name))
        renames.emplace(name, fmt::format("{}_unit{}", name, units_ + 1));
    }
    return renames;
  }

  std::set<std::string> spellings_;
  std::set<std::string_view> names_;
  std::string text_;
  size_t units_ = 0;
};

}  // namespace

std::string join_units(const std::vector<std::string>& units) {
  Joiner joiner;
  for (const std::string& unit : units) joiner.add(unit);
  return joiner.text();
}

}  // namespace clhunt::capture
