// Erases qualifiers, attributes and pragmas.

#include <algorithm>
#include <array>

#include "reducer/passes/pass.hpp"

namespace clhunt::reducer {
namespace {

constexpr auto kQualifiers = std::to_array<std::string_view>(
    {"const", "volatile", "restrict", "__restrict", "static", "inline", "__inline", "private",
     "__private", "read_only", "__read_only", "signed"});

// Clang no longer asks for these pragmas, but the compilers that the result must also build on do.
bool is_needed_elsewhere(const ParsedCase& parsed, std::string_view pragma) {
  const auto has_word_with = [&](std::string_view part) {
    return std::ranges::any_of(parsed.tokens(), [&](const Token& token) {
      return !token.in_directive && token.text.find(part) != std::string_view::npos;
    });
  };
  const auto enables = [&](std::string_view part) {
    return pragma.find(part) != std::string_view::npos;
  };
  return (enables("fp64") && has_word_with("double")) ||
         (enables("atomics") && has_word_with("atom_")) ||
         (enables("subgroup") && has_word_with("sub_group")) ||
         (enables("3d_image") && has_word_with("image3d"));
}

}  // namespace

Changes drop_qualifiers(const ParsedCase& parsed) {
  const std::vector<Token>& tokens = parsed.tokens();
  Changes changes;
  for (size_t index = 0, end = 0; index < tokens.size(); index = end) {
    const Token& token = tokens[index];
    end = index + 1;
    if (token.in_directive) {
      end = directive_end(tokens, index);
    } else if (token.text == "__attribute__" && end < tokens.size()) {
      end = std::max(end, parsed.partner(end)) + 1;
    } else if (std::ranges::count(kQualifiers, token.text) == 0) {
      continue;
    }
    const Range range = {range_of(token).begin, range_of(tokens[end - 1]).end};
    if (token.in_directive && is_needed_elsewhere(parsed, parsed.text(range))) continue;
    changes.push_back({.edits = {{range, ""}},
                       .risk = token.text == "const" || token.text == "static" ? 0.1 : 1});
  }
  return changes;
}

}  // namespace clhunt::reducer
