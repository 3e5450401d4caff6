#include "generator/mutation/needs.hpp"

namespace clhunt::mutation {

Declarations file_declarations(const ParsedCase& parsed) {
  const std::vector<Range> items = reducer::top_level_items(parsed);
  Declarations declarations;
  for (const Decl& decl : parsed.tree().decls) {
    const bool is_outermost = decl.parent == DeclId::None || decl.kind == DeclKind::Enumerator ||
                              parsed[decl.parent].kind != DeclKind::Function;
    if (!is_outermost || decl.kind == DeclKind::Field || decl.name_range.empty()) continue;
    const auto after = std::ranges::upper_bound(items, decl.name_range.begin, {}, &Range::begin);
    if (after != items.begin() && after[-1].contains(decl.name_range))
      declarations.emplace(decl.name, after[-1]);
  }
  return declarations;
}

Needs needs_of(const ParsedCase& parsed, std::vector<std::string> names,
               const Declarations& declarations) {
  Needs needs;
  while (!names.empty()) {
    const std::string name = std::move(names.back());
    names.pop_back();
    const auto [first, end] = declarations.equal_range(name);
    if (first == end || !needs.names.insert(name).second) continue;
    for (auto each = first; each != end; ++each) {
      if (std::ranges::count(needs.ranges, each->second) > 0) continue;
      needs.ranges.push_back(each->second);
      std::ranges::move(names_in(parsed, each->second), std::back_inserter(names));
    }
  }
  std::ranges::sort(needs.ranges, {}, &Range::begin);
  return needs;
}

std::vector<std::string> names_in(const ParsedCase& parsed, Range range) {
  std::vector<std::string> names;
  for (const testcase::Token& token : parsed.tokens_in(range)) {
    if (token.kind == testcase::TokenKind::Identifier) names.emplace_back(token.text);
  }
  return names;
}

}  // namespace clhunt::mutation
