// Moves the body of a loop into a function of its own. It must leave only by its end or by
// `continue`, and it reaches each variable that can change meanwhile through a pointer.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

std::string space_prefix(AddressSpace space) {
  switch (space) {
    case AddressSpace::Global: return "global ";
    case AddressSpace::Local: return "local ";
    case AddressSpace::Constant: return "constant ";
    default: return "";
  }
}

// The function's own variables that the body uses but does not declare.
std::vector<DeclId> captured_variables(const ParsedCase& program, StmtId body) {
  std::vector<DeclId> captured;
  walk_expressions(program.tree(), body, [&](ExprId id) {
    const DeclId decl = program[id].decl;
    if (program[id].kind != ExprKind::Name || program[decl].kind == DeclKind::Enumerator) return;
    const bool is_outside = program[decl].parent != DeclId::None &&
                            !program.range(body).contains(program[decl].name_range);
    if (is_outside && std::ranges::count(captured, decl) == 0) captured.push_back(decl);
  });
  return captured;
}

struct Outlined {
  std::string parameters;
  std::string arguments;
  Edits edits;  // of the body
  Settings settings;
  Settings copied;  // the names of the variables that are passed by value

  void pass(const std::string& parameter, const std::string& argument) {
    const std::string comma = parameters.empty() ? "" : ", ";
    parameters += comma + parameter;
    arguments += comma + argument;
  }
};

// `declarator` with the variable's type. One that -D can change is copied as it was written.
std::string parameter_for(const ParsedCase& program, const Macros& macros, StmtId body, DeclId id,
                          const std::string& qualifiers, const std::string& declarator,
                          Outlined& out) {
  const Range specifiers = specifiers_of(program, id);
  const Range extents = extents_of(program, id);
  out.settings += macros.enabling(program[id].name_range.begin, program.range(body).begin);
  Settings behind = macros.behind(specifiers);
  behind += macros.behind(extents);
  const bool is_plain = specifiers.end == program[id].name_range.begin &&
                        macros.directives_in(program.range(id)).empty() &&
                        (extents.empty() || declarator == program[id].name);
  const bool shares_a_number_type =
      is_number(program.tree().type_of(id)) && specifiers.end < program[id].name_range.begin &&
      program.text(specifiers).find_first_of("*#") == std::string::npos;
  if (behind.empty() || !(is_plain || shares_a_number_type)) {
    out.settings += behind;
    return qualifiers + spell_declaration(program.tree(), program[id].type, declarator);
  }
  // `restrict` would forbid the body to use another pointer that the caller made from this one.
  std::string text;
  for (const Token& token : program.tokens_in(specifiers)) {
    if (token.text != "restrict" && token.text != "__restrict") text.append(token.text) += ' ';
  }
  return text + declarator + program.text(extents);
}

// Only a private variable that has a value, and that nothing can change while the body runs.
bool may_copy(const ParsedCase& program, DeclId id, const std::vector<ExprId>& uses) {
  const Type& type = program.tree().type_of(id);
  if (type.kind == TypeKind::Image || type.kind == TypeKind::Sampler) return true;
  const bool has_value =
      program[id].kind == DeclKind::Parameter || program[id].initializer != ExprId::None;
  return has_value && type.space == AddressSpace::Private && !type.is_volatile &&
         !escapes(program, id) && std::ranges::all_of(uses, [&](ExprId use) {
           return program.reader(whole_access(program, use)) != ExprId::None;
         });
}

bool capture(const ParsedCase& program, const Macros& macros, StmtId body, DeclId id,
             Outlined& out) {
  const Tree& tree = program.tree();
  const Type& type = tree.type_of(id);
  const std::string& name = tree[id].name;
  const std::string qualifiers = space_prefix(type.space) + (type.is_const ? "const " : "");
  std::vector<ExprId> uses = program.uses(id);
  std::erase_if(uses,
                [&](ExprId use) { return !program.range(body).contains(program.range(use)); });
  if (type.kind == TypeKind::Array) {
    out.pass(parameter_for(program, macros, body, id, qualifiers, name, out), name);
    // As a parameter it is a pointer, which `sizeof` and `&` would notice.
    return std::ranges::all_of(uses, [&](ExprId use) {
      const ExprId above = program.parent(use);
      return above != ExprId::None && tree[above].kind == ExprKind::Cast &&
             tree[above].cast == CastKind::Decay;
    });
  }
  if (may_copy(program, id, uses)) {
    out.copied.insert(name);
    const std::string access = type.kind == TypeKind::Image &&
                                       type.access == ImageAccess::WriteOnly &&
                                       type.spelling.find("write_only") == std::string::npos
                                   ? "write_only "
                                   : "";
    out.pass(parameter_for(program, macros, body, id, access, name, out), name);
    return true;
  }
  out.pass(parameter_for(program, macros, body, id, qualifiers, "*" + name, out), "&" + name);
  for (const ExprId use : uses) {
    if (program.text(use) != name) return false;
    const bool bracket = program.token_before(program.range(use).begin).text == "/" ||
                         tree[use].place.in_macro ||
                         precedence_needed(program, use) == Precedence::Postfix;
    out.edits.push_back({program.range(use), bracket ? "(*" + name + ")" : "*" + name});
  }
  return true;
}

// The new function stands before the old one, where what that declares or defines is not seen.
bool sees_the_same_outside(const ParsedCase& program, const Macros& macros, DeclId function,
                           StmtId body) {
  const Range before = {program.range(function).begin, program.range(body).begin};
  const auto declares_a_type = [&](const Decl& decl) {
    const bool is_type = decl.kind == DeclKind::Typedef || decl.kind == DeclKind::Struct ||
                         decl.kind == DeclKind::Union || decl.kind == DeclKind::Enum;
    return is_type && !decl.place.range.empty() && before.contains(decl.place.range);
  };
  const auto changes_meaning = [](const testcase::Directive& directive) {
    return directive.name == "define" || directive.name == "undef" ||
           directive.operand.find("FP_CONTRACT") != std::string_view::npos;
  };
  return std::ranges::none_of(program.tree().decls, declares_a_type) &&
         std::ranges::none_of(macros.directives_in(before), changes_meaning);
}

std::optional<Rewrite> outline(const ParsedCase& program, const Macros& macros, StmtId loop,
                               std::string_view attribute) {
  const Tree& tree = program.tree();
  const StmtId body = tree[loop].body;
  const DeclId function = program.function_of(loop);
  if (tree[body].place.inexact || contains_kind(tree, body, StmtKind::Return) ||
      contains_kind(tree, body, StmtKind::Goto) || !is_copyable(program, body) ||
      !sees_the_same_outside(program, macros, function, body))
    return {};
  Outlined out{.settings = macros.shaping(program.range(body))};
  for (const StmtId jump : jumps_out_of(tree, loop)) {
    if (tree[jump].kind == StmtKind::Break || tree[jump].place.in_macro) return {};
    out.edits.push_back({program.range(jump), "return;"});
  }
  for (const DeclId id : captured_variables(program, body)) {
    if (!capture(program, macros, body, id, out)) return {};
  }
  out.settings += macros.shaping(program.range(function), &out.copied);
  const std::string name = unused_name(program, tree[function].name + "_step");
  const Range inside = inside_of(program, body);
  if (inside.empty()) return {};
  const std::string moved = apply_edits(program.test().source, out.edits, inside);
  const std::string definition =
      fmt::format("{}void {}({})\n{{\n{}}}\n\n", attribute, name, out.parameters,
                  reindented(program, moved, inside.begin, indent_unit(program)));
  const std::vector<Range> items = top_level_items(program);
  const auto item =
      std::ranges::upper_bound(items, tree[function].name_range.begin, {}, &Range::end);
  if (item == items.end()) return {};
  return Rewrite{.edits = {{inside, fmt::format("{}({});", name, out.arguments)},
                           insert_at(item->begin, definition)},
                 .relies_on = std::move(out.settings)};
}

}  // namespace

Rewrites outline_loops(const ParsedCase& program, const Macros& macros) {
  Rewrites rewrites;
  for (const StmtId id : program.statements()) {
    if (!is_loop(program[id])) continue;
    const ExprId test = program[id].expr;
    const uint32_t line = test == ExprId::None ? line_of(program, program[id].place)
                                               : line_of(program, program[test].place);
    for (const bool may_inline : {true, false}) {
      if (auto rewrite =
              outline(program, macros, id, may_inline ? "" : "__attribute__((noinline)) ")) {
        rewrite->description =
            fmt::format("outline the body of the loop at line {} into a {}function", line,
                        may_inline ? "" : "noinline ");
        rewrites.push_back(std::move(*rewrite));
      }
    }
  }
  return rewrites;
}

}  // namespace clhunt::reducer
