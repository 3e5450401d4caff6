// Launches a kernel in work-groups of another size, where nothing in it can tell.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "reducer/rewrites/rewrite.hpp"
#include "syntax/walk.hpp"

namespace clhunt::reducer {
namespace {

bool speaks_of_groups(std::string_view word) {
  const auto has = [&](std::string_view part) { return word.find(part) != std::string_view::npos; };
  return word == "local" || word == "__local" || has("_local_") || has("_group") || has("barrier");
}

// Looks at the words too, which include code that an #if hides.
bool knows_its_group(const ParsedCase& parsed) {
  const Tree& tree = parsed.tree();
  std::set<DeclId> functions = {parsed.kernel()};
  bool knows = std::ranges::any_of(
      tree[parsed.kernel()].attributes,
      [](const Attribute& attribute) { return speaks_of_groups(attribute.name); });
  for_each_reachable_expr(tree, parsed.kernel(), [&](const Expr& expr) {
    if (expr.kind == ExprKind::Call) functions.insert(expr.decl);
    const Type& type = tree[expr.type];
    knows =
        knows || expr.kind == ExprKind::Unsupported ||
        (type.kind == TypeKind::Pointer ? tree[type.element] : type).space == AddressSpace::Local ||
        (expr.kind == ExprKind::BuiltinCall && speaks_of_groups(expr.text));
  });
  for (const DeclId function : functions) {
    knows = knows || tree[function].body == StmtId::None ||
            std::ranges::any_of(parsed.tokens_in(parsed.range(function)), speaks_of_groups,
                                &Token::text);
  }
  return knows;
}

}  // namespace

Rewrites change_group_size(const ParsedCase& parsed, const Macros& /*macros*/) {
  constexpr size_t kLargestGroup = 64;
  const Launch& launch = parsed.test().launch;
  Rewrites rewrites;
  if (parsed.kernel() == DeclId::None || launch.global.empty() || knows_its_group(parsed))
    return rewrites;
  // One work-item, and the longest row that divides the launch.
  std::set<size_t> lengths = {1};
  for (size_t length = kLargestGroup; length > 1 && lengths.size() == 1; --length) {
    if (launch.global[0] % length == 0 && (launch.local.empty() || launch.local[0] != length))
      lengths.insert(length);
  }
  for (const size_t length : lengths) {
    std::vector<size_t> group(launch.global.size(), 1);
    group[0] = length;
    if (group == launch.local) continue;
    const std::string name =
        fmt::format("change the host program to use a local size of {}", fmt::join(group, " x "));
    rewrites.push_back({.description = name, .family = name, .group = std::move(group)});
  }
  return rewrites;
}

}  // namespace clhunt::reducer
