#include "tests/planted/stencil_shape.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "testcase/tokens.hpp"

namespace clhunt::planted {
namespace {

using Tokens = std::span<const testcase::Token>;
using Names = std::set<std::string_view>;

int depth_change(std::string_view text) {
  if (text == "(" || text == "{") return 1;
  return text == ")" || text == "}" ? -1 : 0;
}

// Up to the semicolon or closing brace that ends the statement or definition.
Tokens first_statement(Tokens tokens) {
  int depth = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    depth += depth_change(tokens[at].text);
    if (depth <= 0 && (tokens[at].text == ";" || tokens[at].text == "}"))
      return tokens.first(at + 1);
  }
  return tokens;
}

// The type's own name, and each name declared with it.
Names names_of_type(Tokens tokens, std::string_view type) {
  Names names = {type};
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text != type) continue;
    size_t name = at + 1;
    while (name < tokens.size() && (tokens[name].text == "*" || tokens[name].text == "const" ||
                                    tokens[name].text == "restrict"))
      ++name;
    if (name < tokens.size() && tokens[name].kind == testcase::TokenKind::Identifier)
      names.insert(tokens[name].text);
  }
  return names;
}

bool uses(Tokens tokens, const Names& names) {
  return std::ranges::any_of(
      tokens, [&](const testcase::Token& token) { return names.contains(token.text); });
}

bool subscripts(Tokens tokens, const Names& names) {
  return std::ranges::adjacent_find(tokens,
                                    [&](const testcase::Token& name, const testcase::Token& next) {
                                      return next.text == "[" && names.contains(name.text);
                                    }) != tokens.end();
}

template <typename Test>
bool any_loop(Tokens tokens, Test test) {
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view word = tokens[at].text;
    if ((word == "for" || word == "while" || word == "do") &&
        test(first_statement(tokens.subspan(at + 1))))
      return true;
  }
  return false;
}

bool function_has_shape(Tokens function) {
  const Names cells = names_of_type(function, "int4");
  const Names rows = names_of_type(function, "float8");
  return any_loop(function, [&](Tokens outer) {
    return subscripts(outer, cells) &&
           any_loop(outer, [&](Tokens inner) { return uses(inner, {"dot"}) && uses(inner, rows); });
  });
}

}  // namespace

bool has_stencil_shape(std::string_view source) {
  const std::vector<testcase::Token> tokens = testcase::tokenize(source);
  for (Tokens rest = tokens; !rest.empty(); rest = rest.subspan(first_statement(rest).size())) {
    if (function_has_shape(first_statement(rest))) return true;
  }
  return false;
}

}  // namespace clhunt::planted
