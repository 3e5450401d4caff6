#include "runner/merged_program.hpp"

#include <set>

#include "testcase/is_one_of.hpp"
#include "testcase/tokens.hpp"

namespace clhunt::runner {
namespace {

using testcase::Token;
using testcase::TokenKind;

// Outside all brackets and initialisers, a declared name is what stands before one of ( [ { = , ;
// or an attribute. Enumerators are file-scope names too, though they stand in braces.
std::set<std::string_view> file_scope_names(const std::vector<Token>& tokens) {
  std::set<std::string_view> names;
  int depth = 0;
  bool in_initialiser = false;
  bool in_enum = false;
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.in_directive) continue;
    if (is_one_of(token.text, {"(", "[", "{"})) ++depth;
    if (is_one_of(token.text, {")", "]", "}"})) --depth;
    if (depth == 0 && is_one_of(token.text, {"=", ",", ";"})) in_initialiser = token.text == "=";
    if (depth == 0 && is_one_of(token.text, {"enum", "}", ";", ")"}))
      in_enum = token.text == "enum";
    if (token.kind != TokenKind::Identifier || token.text.starts_with("__") ||
        is_one_of(token.text,
                  {"struct", "union", "enum", "kernel", "void", "typedef", "static", "inline"}) ||
        parse_numeric_type(token.text)) {
      continue;
    }
    const bool declared =
        depth == 0 && !in_initialiser &&
        is_one_of(tokens[at + 1].text, {"(", "[", "{", "=", ",", ";", "__attribute__"});
    const bool enumerator = in_enum && depth == 1 && is_one_of(tokens[at - 1].text, {"{", ","});
    if (declared || enumerator) names.insert(token.text);
  }
  return names;
}

std::string with_suffix(std::string_view source, const std::string& suffix) {
  const std::vector<Token> tokens = testcase::tokenize(source);
  const std::set<std::string_view> names = file_scope_names(tokens);
  // Members keep their names: after a dot, s0 may be a struct's field or a vector's lane.
  std::string renamed;
  size_t copied = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const bool is_member = at > 0 && is_one_of(tokens[at - 1].text, {".", "->"});
    if (token.in_directive || is_member || !names.contains(token.text)) continue;
    const size_t end = token.offset + token.text.size();
    renamed.append(source.substr(copied, end - copied)).append(suffix);
    copied = end;
  }
  return renamed.append(source.substr(copied));
}

}  // namespace

MergedProgram merge_sources(std::span<const Case* const> tests) {
  if (tests.size() == 1) return {tests.front()->run().source, {tests.front()->run().kernel}};
  MergedProgram program;
  for (const Case* test : tests) {
    const std::string suffix = "_t" + std::to_string(program.kernels.size());
    program.source += with_suffix(test->run().source, suffix) + '\n';
    program.kernels.push_back(test->run().kernel + suffix);
  }
  return program;
}

}  // namespace clhunt::runner
