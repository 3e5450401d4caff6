// The one list of passes.

#include <array>

#include "reducer/passes/pass.hpp"

namespace clhunt::reducer {

using ListChanges = Changes(const ParsedCase&);
ListChanges canonical_names, drop_bracketed, drop_dead_code, drop_fields, drop_idle_code,
    drop_lines, drop_qualifiers, drop_statements, drop_tokens, drop_variables, forward_values,
    hide_values, inline_helpers, keep_operands, merge_variables, narrow_vectors, resolve_typedefs,
    shorten_buffers, shorten_huge_buffers, shrink_arrays, shrink_launch, simplify_assignments,
    simplify_build, simplify_data, simplify_literals, simplify_swizzles, simplify_types,
    split_structs, store_early, tidy, trim_initialisers, unwrap_control, use_values;

std::span<const Pass> all_passes() {
  using enum Stage;
  using enum Effect;
  static constexpr auto kPasses = std::to_array<Pass>({
      {"dead code", drop_dead_code, Coarse, KeepsMeaning, 0.001},
      {"idle code", drop_idle_code, Coarse, Alters, 0.002},
      {"launch", shrink_launch, Coarse, Alters, 0.25},
      {"huge buffers", shorten_huge_buffers, Coarse, Alters, 0.02},
      {"build", simplify_build, Coarse, Alters, 0.2},
      {"statements", drop_statements, Coarse, Alters, 0.002},
      {"variables", drop_variables, Coarse, Alters, 0.15},
      {"parameters", drop_parameters, Coarse, KeepsMeaning, 0.005},
      {"control", unwrap_control, Coarse, Alters, 0.05},
      {"outputs", store_early, Coarse, Alters, 0.1},
      {"fields", drop_fields, Coarse, Alters, 0.1},
      {"initialisers", trim_initialisers, Coarse, Alters, 0.03},
      {"typedefs", resolve_typedefs, Coarse, Cosmetic, 0.001},
      {"tidy", tidy, Coarse, Cosmetic, 0.0005},
      {"operands", keep_operands, Fine, Alters, 0.06},
      {"values", use_values, Fine, Alters, 0.12},
      {"hidden values", hide_values, Fine, Alters, 0.05},
      {"forwarding", forward_values, Fine, Alters, 0.03},
      {"merging", merge_variables, Fine, Alters, 0.4},
      {"helpers", inline_helpers, Fine, Alters, 0.05},
      {"arrays", shrink_arrays, Fine, Alters, 0.2},
      {"structs", split_structs, Fine, Alters, 0.2},
      {"vectors", narrow_vectors, Fine, Alters, 0.3},
      {"assignments", simplify_assignments, Fine, Alters, 0.1},
      {"swizzles", simplify_swizzles, Fine, Alters, 0.15},
      {"types", simplify_types, Fine, Alters, 0.3},
      {"literals", simplify_literals, Fine, Alters, 0.15},
      {"qualifiers", drop_qualifiers, Fine, Alters, 0.05},
      {"brackets", drop_bracketed, Text, Alters, 0.1},
      {"lines", drop_lines, Text, Alters, 0.15},
      {"tokens", drop_tokens, Text, Alters, 1.0},
      {"buffers", shorten_buffers, Last, Alters, 0.02},
      {"data", simplify_data, Last, Alters, 0.3},
      {"names", canonical_names, Last, Cosmetic, 0.01},
  });
  return kPasses;
}

}  // namespace clhunt::reducer
