// The one list of rewrites.

#include <array>
#include <map>

#include "reducer/rewrites/rewrite.hpp"

namespace clhunt::reducer {

using ListRewrites = Rewrites(const Program&);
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

// A fault that shows in several places is only cured by changing them all.
void add_combined(Rewrites& rewrites) {
  std::map<std::string, std::vector<Edits>> families;
  for (const Rewrite& rewrite : rewrites) {
    if (!rewrite.everywhere.empty()) families[rewrite.everywhere].push_back(rewrite.edits);
  }
  for (const auto& [description, members] : families) {
    if (members.size() < 2) continue;
    rewrites.push_back({description});
    for (const Edits& edits : members) append(rewrites.back().edits, edits);
  }
}

}  // namespace

Rewrites list_rewrites(const Program& program) {
  Rewrites all;
  for (const RewriteKind& kind : kRewriteKinds) {
    Rewrites rewrites = kind.list(program);
    add_combined(rewrites);
    for (Rewrite& rewrite : rewrites) {
      rewrite.kind = kind.name;
      all.push_back(std::move(rewrite));
    }
  }
  return all;
}

}  // namespace clhunt::reducer
