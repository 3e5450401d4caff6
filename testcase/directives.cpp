#include "testcase/directives.hpp"

#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

size_t end_of(const Token& token) { return token.offset + token.text.size(); }

// X in `#ifndef X` and in `#if !defined(X)`.
std::string_view macro_tested_absent(const Directive& directive) {
  if (directive.name == "ifndef") return directive.operand;
  const auto words = split_words(directive.operand, " \t!()");
  const bool negated = directive.name == "if" && directive.operand.starts_with('!');
  return negated && words.size() == 2 && words[0] == "defined" ? words[1] : std::string_view();
}

std::string_view find_guard(const std::vector<Directive>& list, const std::vector<Token>& tokens) {
  if (list.size() < 3 || list[0].begin != tokens[0].offset ||
      list.back().end != end_of(tokens.back())) {
    return {};
  }
  const std::string_view macro = macro_tested_absent(list[0]);
  std::string_view definition = list[1].operand;
  if (list[1].name != "define" || take_word(definition) != macro) return {};
  int depth = 0;
  for (const Directive& directive : list) {
    if (directive.name.starts_with("if")) ++depth;
    if (directive.name.starts_with("el") && depth == 1) return {};
    if (directive.name == "endif" && --depth == 0) {
      return &directive == &list.back() ? macro : std::string_view();
    }
  }
  return {};
}

}  // namespace

Directives find_directives(std::string_view source) {
  const std::vector<Token> tokens = tokenize(source);
  const auto between = [source](size_t begin, size_t end) {
    return source.substr(begin, end - begin);
  };
  Directives found;
  for (size_t first = 0; first < tokens.size(); ++first) {
    if (!tokens[first].in_directive) continue;
    size_t last = first;
    while (last + 1 < tokens.size() && !tokens[last + 1].starts_line) ++last;
    Directive directive{.begin = tokens[first].offset, .end = end_of(tokens[last])};
    if (last > first) directive.name = tokens[first + 1].text;
    if (last > first + 1) directive.operand = between(tokens[first + 2].offset, directive.end);
    found.list.push_back(directive);
    first = last;
  }
  found.guard = find_guard(found.list, tokens);
  return found;
}

}  // namespace clhunt::testcase
