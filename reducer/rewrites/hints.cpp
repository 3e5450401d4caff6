// Hints that steer the optimiser: unroll pragmas, `noinline` and `volatile`.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {

Rewrites hint_unrolling(const ParsedCase& program, const Macros& macros) {
  Rewrites rewrites;
  for (const StmtId id : program.statements()) {
    if (!is_loop(program[id]) || program[id].place.in_macro) continue;
    const Range whole = program.range(id);
    Range old_hint = {whole.begin, whole.begin};
    for (const Token& token : program.tokens_in(whole)) {
      old_hint.end = range_of(token).begin;
      if (token.text == "for" || token.text == "while" || token.text == "do") break;
    }
    // A hint that an #if hides now must not meet the new one.
    size_t first = program.token_index(whole.begin);
    while (first > 0 && program.tokens()[first - 1].in_directive) --first;
    const Settings hint_words = {"unroll", "nounroll"};
    const Settings settings =
        macros.shaping({range_of(program.tokens()[first]).begin, old_hint.end}, &hint_words);
    const uint32_t line = line_of(program, program[id].place);
    if (!old_hint.empty()) {
      rewrites.push_back({fmt::format("remove the unroll hint at line {}", line),
                          {{old_hint, ""}},
                          "remove all unroll hints"});
    }
    const std::string indent = indent_at(program, whole.begin);
    for (const std::string_view hint : {"#pragma unroll", "#pragma unroll 1"}) {
      rewrites.push_back(
          {fmt::format("put `{}` on the loop at line {}", hint, line),
           {{old_hint,
             fmt::format("{}{}\n{}", starts_line(program, whole.begin) ? "" : "\n" + indent, hint,
                         indent)}},
           fmt::format("put `{}` on all loops", hint)});
      rewrites.back().relies_on = settings;
    }
  }
  return rewrites;
}

Rewrites forbid_inlining(const ParsedCase& program, const Macros& /*macros*/) {
  Rewrites rewrites;
  for (const DeclId id : program.declarations(DeclKind::Function)) {
    if (program[id].is_kernel || program.uses(id).empty()) continue;
    rewrites.push_back({fmt::format("mark {} noinline", program[id].name),
                        {insert_at(program.range(id).begin, "__attribute__((noinline)) ")},
                        "mark all helper functions noinline"});
  }
  return rewrites;
}

Rewrites make_volatile(const ParsedCase& program, const Macros& macros) {
  Rewrites rewrites;
  for (const DeclId id : program.declarations(DeclKind::Variable)) {
    const Decl& variable = program[id];
    const Type& type = program.tree().type_of(id);
    const StmtId statement = program.statement_of(id);
    if (statement == StmtId::None || type.kind == TypeKind::Pointer || type.is_volatile ||
        variable.has_program_lifetime || program[statement].decls.front() != id) {
      continue;
    }
    // A volatile object must not be reached through a plain pointer.
    const std::vector<DeclId>& declared = program[statement].decls;
    if (std::ranges::any_of(declared, [&](DeclId each) { return escapes(program, each); }))
      continue;
    Settings names;
    for (const DeclId each : declared) names.insert(program[each].name);
    rewrites.push_back({fmt::format("make {} at line {} volatile", variable.name,
                                    line_of(program, variable.place)),
                        {insert_at(variable.place.range.begin, "volatile ")}});
    rewrites.back().relies_on =
        macros.shaping(program.range(program.function_of(statement)), &names);
  }
  return rewrites;
}

}  // namespace clhunt::reducer
