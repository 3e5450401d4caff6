// Turns an array into one element, shortens it, and trims lists of initial values.

#include <algorithm>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

// The first `[...]` after the name.
Range first_extent(const ParsedCase& program, DeclId id) {
  const size_t opening = program.token_index(program[id].name_range.end);
  if (opening == program.tokens().size() || program.tokens()[opening].text != "[") return {};
  return {range_of(program.tokens()[opening]).begin,
          range_of(program.tokens()[program.partner(opening)]).end};
}

std::vector<ExprId> written_elements(const ParsedCase& program, ExprId list) {
  if (list == ExprId::None || program[list].kind != ExprKind::InitList) return {};
  std::vector<ExprId> elements = program[list].operands;
  std::erase_if(elements, [&](ExprId id) { return program.range(id).empty(); });
  return elements;
}

std::optional<Edits> to_one_element(const ParsedCase& program, DeclId id) {
  Edits edits = {{first_extent(program, id), ""}};
  for (const ExprId use : program.uses(id)) {
    const ExprId above = program.written_parent(use);
    if (above == ExprId::None) return {};
    if (program[above].kind == ExprKind::Index) {
      edits.push_back({{program.range(use).end, program.range(above).end}, ""});
    } else if (program[above].op == Operator::Dereference) {
      edits.push_back({program[above].name_range, ""});
    } else {
      edits.push_back(insert_at(program.range(use).begin, "&"));
    }
  }
  const std::vector<ExprId> elements = written_elements(program, program[id].initializer);
  if (!elements.empty())
    append(edits, keep_only(program.range(program[id].initializer), program.range(elements[0])));
  return edits;
}

Edits shorten(const ParsedCase& program, DeclId id, size_t count) {
  const Range extent = first_extent(program, id);
  Edits edits = {{{extent.begin + 1, extent.end - 1}, std::to_string(count)}};
  const std::vector<ExprId> elements = written_elements(program, program[id].initializer);
  for (size_t index = count; index < elements.size(); ++index)
    edits.push_back({program.range(elements[index]), ""});
  return edits;
}

}  // namespace

Changes shrink_arrays(const ParsedCase& program) {
  Changes changes;
  for (const DeclKind kind : {DeclKind::Variable, DeclKind::Field}) {
    for (const DeclId id : program.declarations(kind)) {
      const Type& type = program.tree().type_of(id);
      if (type.kind != TypeKind::Array || first_extent(program, id).empty()) continue;
      if (auto edits = to_one_element(program, id)) changes.push_back({std::move(*edits)});
      if (type.count <= 2) continue;
      const size_t count = type.count > 16 ? type.count / 4 : 2;
      changes.push_back(
          {.edits = shorten(program, id, count), .bonus = 0.4, .variant = std::to_string(count)});
    }
  }
  return changes;
}

Changes trim_initialisers(const ParsedCase& program) {
  Changes changes;
  for (const ExprId id : program.expressions()) {
    const std::vector<ExprId> elements = written_elements(program, id);
    if (elements.empty()) continue;
    const Range list = program.range(id);
    changes.push_back({{{{list.begin + 1, list.end - 1}, "0"}}});
    for (size_t kept = elements.size() - 1; kept > 0; kept /= 2) {
      changes.push_back({{{{program.range(elements[kept - 1]).end, list.end - 1}, ""}}});
    }
  }
  for (const DeclId id : program.declarations(DeclKind::Variable)) {
    if (program[id].initializer == ExprId::None || is_only_read(program, id)) continue;
    const Range value = program.range(program[id].initializer);
    changes.push_back({{{{range_of(program.token_before(value.begin)).begin, value.end}, ""}}});
  }
  return changes;
}

}  // namespace clhunt::reducer
