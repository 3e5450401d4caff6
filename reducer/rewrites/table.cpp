// The one list of rewrites.

#include <algorithm>
#include <array>
#include <set>

#include "reducer/rewrites/catalogue.hpp"

namespace clhunt::reducer {

using ListRewrites = Rewrites(const ParsedCase&, const Macros&);
ListRewrites assign_initial_values, call_by_lanes, call_in_wider_types, change_group_size,
    change_options, close_with_barriers, forbid_inlining, hide_constants, hide_operands,
    hint_unrolling, hoist_barriers, inline_functions, make_loads_volatile, make_volatile,
    name_compound_literals, outline_loops, peel_loops, replace_builtins, replace_subscripts,
    replace_switches, show_arguments, sink_past_barriers, split_vectors, unroll_loops;

namespace {

struct RewriteKind {
  std::string_view name;
  ListRewrites* list;
  int breadth;  // a lower one changes less
  std::optional<Purpose> only_for = std::nullopt;
  bool reads_values = false;
};

constexpr auto kRewriteKinds = std::to_array<RewriteKind>({
    {"hide-operands", hide_operands, 1},
    {"lanes", call_by_lanes, 2},
    {"wider-type", call_in_wider_types, 3},
    {"built-in", replace_builtins, 4},

    {"subscript", replace_subscripts, 10},
    {"compound-literal", name_compound_literals, 11},
    {"initialiser", assign_initial_values, 12},
    {"switch", replace_switches, 13},
    {"extra-barrier", close_with_barriers, 14},
    {"move-barrier", hoist_barriers, 15},
    {"move-load", sink_past_barriers, 16},
    {"noinline", forbid_inlining, 17},
    {"inline", inline_functions, 18},
    {"peel", peel_loops, 19},
    {"unroll", unroll_loops, 20, std::nullopt, true},
    {"unroll-hint", hint_unrolling, 21, Purpose::Patch},
    {"outline", outline_loops, 22, Purpose::Patch},
    {"split-vector", split_vectors, 23},

    {"volatile-load", make_loads_volatile, 30},
    {"hide-constants", hide_constants, 31},
    {"show-arguments", show_arguments, 32, Purpose::Experiment, true},
    {"volatile", make_volatile, 33},

    {"group-size", change_group_size, 40, Purpose::Patch},
    {"options", change_options, 41, Purpose::Patch},
});

}  // namespace

bool reads_values(std::string_view kind) {
  return std::ranges::any_of(
      kRewriteKinds, [&](const RewriteKind& row) { return row.name == kind && row.reads_values; });
}

Rewrites Catalogue::places(std::string_view kind) const {
  Rewrites all;
  for (const RewriteKind& row : kRewriteKinds) {
    if ((!kind.empty() && row.name != kind) || row.only_for.value_or(purpose_) != purpose_)
      continue;
    // A macro may use its argument twice, and so show one place as two.
    std::set<std::pair<std::string, uint32_t>> seen;
    for (Rewrite& rewrite : row.list(parsed_, macros_)) {
      rewrite.kind = row.name;
      rewrite.breadth = row.breadth;
      if (rewrite.anchor == 0 && !rewrite.edits.empty())
        rewrite.anchor = rewrite.edits.front().range.begin;
      if (purpose_ == Purpose::Experiment) rewrite.relies_on.clear();
      if (can_be_made(rewrite) && seen.emplace(rewrite.family, rewrite.anchor).second)
        all.push_back(std::move(rewrite));
    }
  }
  return all;
}

}  // namespace clhunt::reducer
