// Turns an array into one element, shortens it, and trims lists of initial values.

#include <algorithm>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

// The first `[...]` after the name.
Range first_extent(const ParsedCase& parsed, DeclId id) {
  const size_t opening = parsed.token_index(parsed[id].name_range.end);
  if (opening == parsed.tokens().size() || parsed.tokens()[opening].text != "[") return {};
  return {range_of(parsed.tokens()[opening]).begin,
          range_of(parsed.tokens()[parsed.partner(opening)]).end};
}

std::vector<ExprId> written_elements(const ParsedCase& parsed, ExprId list) {
  if (list == ExprId::None || parsed[list].kind != ExprKind::InitList) return {};
  std::vector<ExprId> elements = parsed[list].operands;
  std::erase_if(elements, [&](ExprId id) { return parsed.range(id).empty(); });
  return elements;
}

std::optional<Edits> to_one_element(const ParsedCase& parsed, DeclId id) {
  Edits edits = {{first_extent(parsed, id), ""}};
  for (const ExprId use : parsed.uses(id)) {
    const ExprId above = parsed.written_parent(use);
    if (above == ExprId::None) return {};
    if (parsed[above].kind == ExprKind::Index) {
      edits.push_back({{parsed.range(use).end, parsed.range(above).end}, ""});
    } else if (parsed[above].op == Operator::Dereference) {
      edits.push_back({parsed[above].name_range, ""});
    } else {
      edits.push_back(insert_at(parsed.range(use).begin, "&"));
    }
  }
  const std::vector<ExprId> elements = written_elements(parsed, parsed[id].initializer);
  if (!elements.empty())
    append(edits, keep_only(parsed.range(parsed[id].initializer), parsed.range(elements[0])));
  return edits;
}

Edits shorten(const ParsedCase& parsed, DeclId id, size_t count) {
  const Range extent = first_extent(parsed, id);
  Edits edits = {{{extent.begin + 1, extent.end - 1}, std::to_string(count)}};
  const std::vector<ExprId> elements = written_elements(parsed, parsed[id].initializer);
  for (size_t index = count; index < elements.size(); ++index)
    edits.push_back({parsed.range(elements[index]), ""});
  return edits;
}

}  // namespace

Changes shrink_arrays(const ParsedCase& parsed) {
  Changes changes;
  for (const DeclKind kind : {DeclKind::Variable, DeclKind::Field}) {
    for (const DeclId id : parsed.declarations(kind)) {
      const Type& type = parsed.tree().type_of(id);
      if (type.kind != TypeKind::Array || first_extent(parsed, id).empty()) continue;
      if (auto edits = to_one_element(parsed, id)) changes.push_back({std::move(*edits)});
      if (type.count <= 2) continue;
      const size_t count = type.count > 16 ? type.count / 4 : 2;
      changes.push_back(
          {.edits = shorten(parsed, id, count), .bonus = 0.4, .variant = std::to_string(count)});
    }
  }
  return changes;
}

Changes trim_initialisers(const ParsedCase& parsed) {
  Changes changes;
  for (const ExprId id : parsed.expressions()) {
    const std::vector<ExprId> elements = written_elements(parsed, id);
    if (elements.empty()) continue;
    const Range list = parsed.range(id);
    changes.push_back({{{{list.begin + 1, list.end - 1}, "0"}}});
    for (size_t kept = elements.size() - 1; kept > 0; kept /= 2) {
      changes.push_back({{{{parsed.range(elements[kept - 1]).end, list.end - 1}, ""}}});
    }
  }
  for (const DeclId id : parsed.declarations(DeclKind::Variable)) {
    if (parsed[id].initializer == ExprId::None || is_only_read(parsed, id)) continue;
    const Range value = parsed.range(parsed[id].initializer);
    changes.push_back({{{{range_of(parsed.token_before(value.begin)).begin, value.end}, ""}}});
  }
  return changes;
}

}  // namespace clhunt::reducer
