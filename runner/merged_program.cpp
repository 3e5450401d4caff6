#include "runner/merged_program.hpp"

#include <optional>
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

// The words of the pragmas that reach past the source. Nothing if it has any other directive.
std::optional<std::vector<std::string_view>> lasting_pragmas(std::string_view source) {
  const std::vector<Token> tokens = testcase::tokenize(source);
  std::vector<std::string_view> words;
  bool lasts = false;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (!tokens[at].in_directive) continue;
    if (tokens[at].starts_line) {
      if (at + 2 >= tokens.size() || tokens[at + 1].text != "pragma") return std::nullopt;
      lasts = !is_one_of(tokens[at + 2].text, {"unroll", "nounroll"});
    }
    if (lasts) words.push_back(tokens[at].text);
  }
  return words;
}

}  // namespace

bool can_share_program(const Case& a, const Case& b) {
  if (!a.is_kernel() || !b.is_kernel() || !a.earlier.empty() || !b.earlier.empty()) return false;
  if (!a.run().module.empty() || !b.run().module.empty()) return false;
  const auto pragmas = lasting_pragmas(a.source());
  return a.run().options == b.run().options && a.run().route == b.run().route && pragmas &&
         pragmas == lasting_pragmas(b.source());
}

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
