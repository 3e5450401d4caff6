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

// The function's own variables that the body uses but does not declare.
std::vector<DeclId> captured_variables(const ParsedCase& parsed, StmtId body) {
  std::vector<DeclId> captured;
  walk_expressions(parsed.tree(), body, [&](ExprId id) {
    const DeclId decl = parsed[id].decl;
    if (parsed[id].kind != ExprKind::Name || parsed[decl].kind == DeclKind::Enumerator) return;
    const bool is_outside = parsed[decl].parent != DeclId::None &&
                            !parsed.range(body).contains(parsed[decl].name_range);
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
std::string parameter_for(const ParsedCase& parsed, const Macros& macros, StmtId body, DeclId id,
                          const std::string& qualifiers, const std::string& declarator,
                          Outlined& out) {
  const Range specifiers = specifiers_of(parsed, id);
  const Range extents = extents_of(parsed, id);
  out.settings += macros.enabling(parsed[id].name_range.begin, parsed.range(body).begin);
  Settings behind = macros.behind(specifiers);
  behind += macros.behind(extents);
  const bool is_plain = specifiers.end == parsed[id].name_range.begin &&
                        macros.directives_in(parsed.range(id)).empty() &&
                        (extents.empty() || declarator == parsed[id].name);
  const bool shares_a_number_type =
      is_number(parsed.tree().type_of(id)) && specifiers.end < parsed[id].name_range.begin &&
      parsed.text(specifiers).find_first_of("*#") == std::string::npos;
  if (behind.empty() || !(is_plain || shares_a_number_type)) {
    out.settings += behind;
    return qualifiers + spell_declaration(parsed.tree(), parsed[id].type, declarator);
  }
  // `restrict` would forbid the body to use another pointer that the caller made from this one.
  std::string text;
  for (const Token& token : parsed.tokens_in(specifiers)) {
    if (token.text != "restrict" && token.text != "__restrict") text.append(token.text) += ' ';
  }
  return text + declarator + parsed.text(extents);
}

// Only a private variable that has a value, and that nothing can change while the body runs.
bool may_copy(const ParsedCase& parsed, DeclId id, const std::vector<ExprId>& uses) {
  const Type& type = parsed.tree().type_of(id);
  if (type.kind == TypeKind::Image || type.kind == TypeKind::Sampler) return true;
  const bool has_value =
      parsed[id].kind == DeclKind::Parameter || parsed[id].initializer != ExprId::None;
  return has_value && type.space == AddressSpace::Private && !type.is_volatile &&
         !escapes(parsed, id) && std::ranges::all_of(uses, [&](ExprId use) {
           return parsed.reader(whole_access(parsed, use)) != ExprId::None;
         });
}

bool capture(const ParsedCase& parsed, const Macros& macros, StmtId body, DeclId id,
             Outlined& out) {
  const Tree& tree = parsed.tree();
  const Type& type = tree.type_of(id);
  const std::string& name = tree[id].name;
  const std::string qualifiers = space_prefix(type.space) + (type.is_const ? "const " : "");
  std::vector<ExprId> uses = parsed.uses(id);
  std::erase_if(uses, [&](ExprId use) { return !parsed.range(body).contains(parsed.range(use)); });
  if (type.kind == TypeKind::Array) {
    out.pass(parameter_for(parsed, macros, body, id, qualifiers, name, out), name);
    // As a parameter it is a pointer, which `sizeof` and `&` would notice.
    return std::ranges::all_of(uses, [&](ExprId use) {
      const ExprId above = parsed.parent(use);
      return above != ExprId::None && tree[above].kind == ExprKind::Cast &&
             tree[above].cast == CastKind::Decay;
    });
  }
  if (may_copy(parsed, id, uses)) {
    out.copied.insert(name);
    const std::string access = type.kind == TypeKind::Image &&
                                       type.access == ImageAccess::WriteOnly &&
                                       type.spelling.find("write_only") == std::string::npos
                                   ? "write_only "
                                   : "";
    out.pass(parameter_for(parsed, macros, body, id, access, name, out), name);
    return true;
  }
  out.pass(parameter_for(parsed, macros, body, id, qualifiers, "*" + name, out), "&" + name);
  for (const ExprId use : uses) {
    if (parsed.text(use) != name) return false;
    const bool bracket = parsed.token_before(parsed.range(use).begin).text == "/" ||
                         tree[use].place.in_macro ||
                         precedence_needed(parsed, use) == Precedence::Postfix;
    out.edits.push_back({parsed.range(use), bracket ? "(*" + name + ")" : "*" + name});
  }
  return true;
}

// The new function stands before the old one, where what that declares or defines is not seen.
bool sees_the_same_outside(const ParsedCase& parsed, const Macros& macros, DeclId function,
                           StmtId body) {
  const Range before = {parsed.range(function).begin, parsed.range(body).begin};
  const auto declares_a_type = [&](const Decl& decl) {
    const bool is_type = decl.kind == DeclKind::Typedef || decl.kind == DeclKind::Struct ||
                         decl.kind == DeclKind::Union || decl.kind == DeclKind::Enum;
    return is_type && !decl.place.range.empty() && before.contains(decl.place.range);
  };
  const auto changes_meaning = [](const testcase::Directive& directive) {
    return directive.name == "define" || directive.name == "undef" ||
           directive.operand.find("FP_CONTRACT") != std::string_view::npos;
  };
  return std::ranges::none_of(parsed.tree().decls, declares_a_type) &&
         std::ranges::none_of(macros.directives_in(before), changes_meaning);
}

std::optional<Rewrite> outline(const ParsedCase& parsed, const Macros& macros, StmtId loop,
                               std::string_view attribute, size_t earlier_loops) {
  const Tree& tree = parsed.tree();
  const StmtId body = tree[loop].body;
  const DeclId function = parsed.function_of(loop);
  if (tree[body].place.inexact || contains_kind(tree, body, StmtKind::Return) ||
      contains_kind(tree, body, StmtKind::Goto) || !is_copyable(parsed, body) ||
      !sees_the_same_outside(parsed, macros, function, body))
    return {};
  Outlined out{.settings = macros.shaping(parsed.range(body))};
  for (const StmtId jump : jumps_out_of(tree, loop)) {
    if (tree[jump].kind == StmtKind::Break || tree[jump].place.in_macro) return {};
    out.edits.push_back({parsed.range(jump), "return;"});
  }
  for (const DeclId id : captured_variables(parsed, body)) {
    if (!capture(parsed, macros, body, id, out)) return {};
  }
  out.settings += macros.shaping(parsed.range(function), &out.copied);
  const std::string name = numbered_name(parsed, tree[function].name + "_step", earlier_loops);
  const Range inside = inside_of(parsed, body);
  if (inside.empty()) return {};
  const std::string moved = apply_edits(parsed.test().source, out.edits, inside);
  const std::string definition =
      fmt::format("{}void {}({})\n{{\n{}}}\n\n", attribute, name, out.parameters,
                  reindented(parsed, moved, inside.begin, indent_unit(parsed)));
  const std::vector<Range> items = top_level_items(parsed);
  const auto item =
      std::ranges::upper_bound(items, tree[function].name_range.begin, {}, &Range::end);
  if (item == items.end()) return {};
  return Rewrite{.edits = {{inside, fmt::format("{}({});", name, out.arguments)},
                           insert_at(item->begin, definition)},
                 .relies_on = std::move(out.settings),
                 .anchor = parsed.range(loop).begin};
}

}  // namespace

Rewrites outline_loops(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const StmtId id : parsed.statements()) {
    if (!is_loop(parsed[id])) continue;
    const ExprId test = parsed[id].expr;
    const uint32_t line = test == ExprId::None ? line_of(parsed, parsed[id].place)
                                               : line_of(parsed, parsed[test].place);
    for (const bool may_inline : {true, false}) {
      if (auto rewrite = outline(parsed, macros, id, may_inline ? "" : "__attribute__((noinline)) ",
                                 rewrites.size() / 2)) {
        rewrite->description =
            fmt::format("outline the body of the loop at line {} into a {}function", line,
                        may_inline ? "" : "noinline ");
        rewrite->family = may_inline ? "outline loops" : "outline loops into noinline functions";
        rewrites.push_back(std::move(*rewrite));
      }
    }
  }
  return rewrites;
}

}  // namespace clhunt::reducer
