// Inlines a helper function wherever it is called, and erases it.

#include "reducer/passes/pass.hpp"
#include "reducer/source/inlining.hpp"

namespace clhunt::reducer {

Changes inline_helpers(const ParsedCase& parsed) {
  constexpr size_t kMostCalls = 3;  // more would hardly save tokens
  Changes changes;
  for (const DeclId function : parsed.declarations(DeclKind::Function)) {
    const std::vector<ExprId>& calls = parsed.uses(function);
    if (function == parsed.kernel() || calls.empty() || calls.size() > kMostCalls) continue;
    Edits edits = erase_function(parsed, function);
    size_t inlined = 0;
    for (const ExprId call : calls) {
      const std::optional<Edits> more = inline_call(parsed, call);
      if (!more) break;
      append(edits, *more);
      ++inlined;
    }
    // Other passes reach further within one function, so this is worth a few tokens.
    if (inlined == calls.size())
      changes.push_back({.edits = std::move(edits), .bonus = 6, .moves = true});
  }
  return changes;
}

}  // namespace clhunt::reducer
