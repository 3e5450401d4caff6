// Moves the body of a loop into a function of its own.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/indentation.hpp"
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
std::vector<DeclId> captured_variables(const Program& program, StmtId body) {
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

  void pass(const std::string& parameter, const std::string& argument) {
    const std::string comma = parameters.empty() ? "" : ", ";
    parameters += comma + parameter;
    arguments += comma + argument;
  }
};

// By value if the body only reads it, and otherwise through a pointer.
bool capture(const Program& program, StmtId body, DeclId id, Outlined& out) {
  const Tree& tree = program.tree();
  const Type& type = tree.type_of(id);
  const std::string& name = tree[id].name;
  const std::string qualifiers = space_prefix(type.space) + (type.is_const ? "const " : "");
  if (type.kind == TypeKind::Array) {
    out.pass(qualifiers + spell_declaration(tree, tree[id].type, name), name);
    return true;
  }
  std::vector<ExprId> uses = program.uses(id);
  std::erase_if(uses,
                [&](ExprId use) { return !program.range(body).contains(program.range(use)); });
  const bool is_copied = type.space == AddressSpace::Private || !is_number(type);
  if (is_copied && std::ranges::all_of(uses, [&](ExprId use) {
        return program.reader(whole_access(program, use)) != ExprId::None;
      })) {
    const std::string access = type.kind == TypeKind::Image &&
                                       type.access == ImageAccess::WriteOnly &&
                                       type.spelling.find("write_only") == std::string::npos
                                   ? "write_only "
                                   : "";
    out.pass(access + spell_declaration(tree, tree[id].type, name), name);
    return true;
  }
  out.pass(qualifiers + spell_declaration(tree, tree[id].type, "*" + name), "&" + name);
  for (const ExprId use : uses) {
    if (program.text(use) != name) return false;
    const bool bracket =
        tree[use].place.in_macro || precedence_needed(program, use) == Precedence::Postfix;
    out.edits.push_back({program.range(use), bracket ? "(*" + name + ")" : "*" + name});
  }
  return true;
}

std::optional<Edits> outline(const Program& program, StmtId loop, std::string_view attribute) {
  const Tree& tree = program.tree();
  const StmtId body = tree[loop].body;
  if (tree[body].place.inexact || contains_kind(tree, body, StmtKind::Return) ||
      contains_kind(tree, body, StmtKind::Goto))
    return {};
  Outlined out;
  for (const StmtId jump : jumps_out_of(tree, loop)) {
    if (tree[jump].kind == StmtKind::Break) return {};
    out.edits.push_back({program.range(jump), "return;"});
  }
  for (const DeclId id : captured_variables(program, body)) {
    if (!capture(program, body, id, out)) return {};
  }
  const DeclId function = program.function_of(loop);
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
  return Edits{{inside, fmt::format("{}({});", name, out.arguments)},
               insert_at(item->begin, definition)};
}

}  // namespace

Rewrites outline_loops(const Program& program) {
  Rewrites rewrites;
  for (const StmtId id : program.statements()) {
    if (!is_loop(program[id])) continue;
    const ExprId test = program[id].expr;
    const uint32_t line = test == ExprId::None ? line_of(program, program[id].place)
                                               : line_of(program, program[test].place);
    for (const bool may_inline : {true, false}) {
      if (auto edits = outline(program, id, may_inline ? "" : "__attribute__((noinline)) ")) {
        rewrites.push_back({fmt::format("outline the body of the loop at line {} into a {}function",
                                        line, may_inline ? "" : "noinline "),
                            std::move(*edits)});
      }
    }
  }
  return rewrites;
}

}  // namespace clhunt::reducer
