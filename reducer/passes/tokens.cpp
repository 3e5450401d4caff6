// Erases one token, or two neighbours such as an operator and its operand.

#include "reducer/passes/pass.hpp"

namespace clhunt::reducer {

Changes drop_tokens(const ParsedCase& parsed) {
  const std::vector<Token>& tokens = parsed.tokens();
  Changes changes;
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (parsed.partner(index) != index) continue;
    const Range own = range_of(tokens[index]);
    changes.push_back({{{own, ""}}});
    if (index + 1 < tokens.size() && parsed.partner(index + 1) == index + 1) {
      changes.push_back({{{{own.begin, range_of(tokens[index + 1]).end}, ""}}});
    }
  }
  return changes;
}

}  // namespace clhunt::reducer
