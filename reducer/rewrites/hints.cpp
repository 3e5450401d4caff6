// Hints that steer the optimiser: unroll pragmas, `noinline` and `volatile`.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

Rewrites hint_unrolling(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const StmtId id : parsed.statements()) {
    if (!is_loop(parsed[id]) || parsed[id].place.in_macro) continue;
    const Range whole = parsed.range(id);
    Range old_hint = {whole.begin, whole.begin};
    for (const Token& token : parsed.tokens_in(whole)) {
      old_hint.end = range_of(token).begin;
      if (token.text == "for" || token.text == "while" || token.text == "do") break;
    }
    // A hint that an #if hides now must not meet the new one.
    size_t first = parsed.token_index(whole.begin);
    while (first > 0 && parsed.tokens()[first - 1].in_directive) --first;
    const Settings hint_words = {"unroll", "nounroll"};
    const Settings settings =
        macros.shaping({range_of(parsed.tokens()[first]).begin, old_hint.end}, &hint_words);
    const uint32_t line = line_of(parsed, parsed[id].place);
    if (!old_hint.empty()) {
      rewrites.push_back({fmt::format("remove the unroll hint at line {}", line),
                          {{old_hint, ""}},
                          "remove unroll hints"});
    }
    const std::string indent = indent_at(parsed, whole.begin);
    for (const std::string_view hint : {"#pragma unroll", "#pragma unroll 1"}) {
      rewrites.push_back(
          {fmt::format("put `{}` on the loop at line {}", hint, line),
           {{old_hint,
             fmt::format("{}{}\n{}", starts_line(parsed, whole.begin) ? "" : "\n" + indent, hint,
                         indent)}},
           fmt::format("put `{}` on loops", hint)});
      rewrites.back().relies_on = settings;
    }
  }
  return rewrites;
}

Rewrites forbid_inlining(const ParsedCase& parsed, const Macros& /*macros*/) {
  Rewrites rewrites;
  for (const DeclId id : parsed.declarations(DeclKind::Function)) {
    if (parsed[id].is_kernel || parsed.uses(id).empty() ||
        std::ranges::count(parsed[id].attributes, "noinline", &Attribute::name) != 0)
      continue;
    rewrites.push_back({fmt::format("mark {} noinline", parsed[id].name),
                        {insert_at(parsed.range(id).begin, "__attribute__((noinline)) ")},
                        "mark functions noinline"});
  }
  return rewrites;
}

Rewrites make_volatile(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const DeclId id : parsed.declarations(DeclKind::Variable)) {
    const Decl& variable = parsed[id];
    const Type& type = parsed.tree().type_of(id);
    const StmtId statement = parsed.statement_of(id);
    if (statement == StmtId::None || type.kind == TypeKind::Pointer || type.is_volatile ||
        variable.has_program_lifetime || parsed[statement].decls.front() != id) {
      continue;
    }
    // A volatile object must not be reached through a plain pointer.
    const std::vector<DeclId>& declared = parsed[statement].decls;
    if (std::ranges::any_of(declared, [&](DeclId each) { return escapes(parsed, each); })) continue;
    Settings names;
    for (const DeclId each : declared) names.insert(parsed[each].name);
    rewrites.push_back(
        {fmt::format("make {} at line {} volatile", variable.name, line_of(parsed, variable.place)),
         {insert_at(variable.place.range.begin, "volatile ")},
         "volatile variables"});
    rewrites.back().relies_on = macros.shaping(parsed.range(parsed.function_of(statement)), &names);
  }
  return rewrites;
}

}  // namespace clhunt::reducer
