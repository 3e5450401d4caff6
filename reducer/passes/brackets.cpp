// Works on what brackets enclose, with no parser: erases a pair, what it holds, one item of a list,
// or a whole statement or function that ends in a brace.

#include <algorithm>

#include "reducer/passes/pass.hpp"

namespace clhunt::reducer {
namespace {

Edit erase_tokens(const ParsedCase& parsed, size_t first, size_t last) {
  return {{range_of(parsed.tokens()[first]).begin, range_of(parsed.tokens()[last]).end}, ""};
}

// Between tokens `begin` and `end`, each run that ends in a comma, a semicolon or a block.
void erase_items(const ParsedCase& parsed, size_t begin, size_t end, Changes& changes) {
  const std::vector<Token>& tokens = parsed.tokens();
  size_t first = begin;
  for (size_t index = begin; index < end; ++index) {
    if (tokens[index].in_directive) {
      first = index + 1;
      continue;
    }
    index = std::max(index, parsed.partner(index));
    const std::string_view text = tokens[index].text;
    if (text != "," && text != ";" && text != "}") continue;
    changes.push_back({{erase_tokens(parsed, first, index)}});
    first = index + 1;
  }
  if (first > begin && first < end && tokens[first - 1].text == ",") {
    changes.push_back({{erase_tokens(parsed, first - 1, end - 1)}});
  }
}

}  // namespace

Changes drop_bracketed(const ParsedCase& parsed) {
  const std::vector<Token>& tokens = parsed.tokens();
  Changes changes;
  erase_items(parsed, 0, tokens.size(), changes);
  for (size_t opening = 0; opening < tokens.size(); ++opening) {
    const size_t closing = parsed.partner(opening);
    if (closing <= opening) continue;
    erase_items(parsed, opening + 1, closing, changes);
    const bool is_called = opening > 0 && tokens[opening - 1].kind == TokenKind::Identifier;
    const size_t start = is_called ? opening - 1 : opening;
    changes.push_back(
        {.edits = {erase_tokens(parsed, start, opening), erase_tokens(parsed, closing, closing)},
         .risk = 8});
    changes.push_back({.edits = {{erase_tokens(parsed, start, closing).range, "0"}},
                       .risk = 4,
                       .variant = "zero"});
    if (closing > opening + 1)
      changes.push_back({.edits = {erase_tokens(parsed, opening + 1, closing - 1)},
                         .risk = 4,
                         .variant = "empty"});
  }
  return changes;
}

}  // namespace clhunt::reducer
