// The one list of rewrites.

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "testcase/encoding.hpp"

namespace clhunt::reducer {

using ListRewrites = Rewrites(const ParsedCase&, const Macros&);
ListRewrites assign_initial_values, change_options, forbid_inlining, hint_unrolling,
    inline_functions, make_volatile, outline_loops, peel_loops, replace_builtins, split_vectors,
    unroll_loops;

namespace {

struct RewriteKind {
  std::string_view name;
  ListRewrites* list;
};

constexpr auto kRewriteKinds = std::to_array<RewriteKind>({
    {"unroll", unroll_loops},
    {"peel", peel_loops},
    {"outline", outline_loops},
    {"inline", inline_functions},
    {"split-vector", split_vectors},
    {"initialiser", assign_initial_values},
    {"built-in", replace_builtins},
    {"unroll-hint", hint_unrolling},
    {"noinline", forbid_inlining},
    {"volatile", make_volatile},
    {"options", change_options},
});

// Puts the #error for other settings before each function that is changed. False if that cannot be
// done, or if an edit would drop a directive on which other text depends.
bool make_safe(const ParsedCase& parsed, const Macros& macros, const std::vector<Range>& items,
               Rewrite& rewrite) {
  Edits guards;
  for (const Edit& edit : rewrite.edits) {
    if (!macros.is_self_contained(edit.range)) return false;
    if (rewrite.relies_on.empty()) continue;
    const auto item = std::ranges::upper_bound(items, edit.range.begin, {}, &Range::end);
    if (item == items.end() || !macros.is_compiled_with(item->begin, edit.range.begin))
      return false;
    const std::optional<std::string> guard = macros.guard(rewrite.relies_on, item->begin);
    if (!guard) return false;
    if (guards.empty() || guards.back().range.begin != item->begin)
      guards.push_back(
          insert_at(item->begin, (starts_line(parsed, item->begin) ? "" : "\n") + *guard));
  }
  rewrite.edits.insert(rewrite.edits.begin(), guards.begin(), guards.end());
  for (Edit& edit : rewrite.edits)
    edit.text = testcase::with_line_ends(
        edit.text, testcase::line_end_at(parsed.test().source, edit.range.begin));
  return true;
}

// A fault that shows in several places is only cured by changing them all.
void add_combined(Rewrites& rewrites) {
  std::map<std::string, std::vector<Edits>> families;
  for (const Rewrite& rewrite : rewrites) {
    if (!rewrite.everywhere.empty()) families[rewrite.everywhere].push_back(rewrite.edits);
  }
  for (const auto& [description, members] : families) {
    if (members.size() < 2) continue;
    rewrites.push_back({description});
    std::set<std::pair<uint32_t, std::string_view>> added;  // members may share a guard
    for (const Edits& edits : members) {
      for (const Edit& edit : edits) {
        if (added.emplace(edit.range.begin, edit.text).second)
          rewrites.back().edits.push_back(edit);
      }
    }
  }
}

}  // namespace

Rewrites list_rewrites(const ParsedCase& parsed) {
  const Macros macros(parsed);
  const std::vector<Range> items = top_level_items(parsed);
  Rewrites all;
  for (const RewriteKind& kind : kRewriteKinds) {
    Rewrites rewrites;
    for (Rewrite& rewrite : kind.list(parsed, macros)) {
      if (make_safe(parsed, macros, items, rewrite)) rewrites.push_back(std::move(rewrite));
    }
    add_combined(rewrites);
    for (Rewrite& rewrite : rewrites) {
      rewrite.kind = kind.name;
      all.push_back(std::move(rewrite));
    }
  }
  return all;
}

}  // namespace clhunt::reducer
