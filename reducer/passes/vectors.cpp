// Narrows all vectors of one width at once, with their literals, swizzles and arguments.

#include <fmt/core.h>

#include <set>

#include "reducer/passes/pass.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"
#include "reducer/source/type_words.hpp"

namespace clhunt::reducer {
namespace {

// Vectors of `from` lanes keep `to` of them, starting with lane `first`.
struct Narrowing {
  int from;
  int to;
  int first;
};

void narrow_swizzle(const ParsedCase& parsed, ExprId id, Narrowing how, Edits& edits) {
  const Expr& expr = parsed[id];
  const Type& base = parsed.tree().type_of(expr.operands[0]);
  int base_width = (base.kind == TypeKind::Pointer ? parsed[base.element] : base).numeric.width;
  std::vector<uint8_t> lanes = expr.lanes;
  if (std::ssize(lanes) == how.from)
    lanes = {lanes.begin() + how.first, lanes.begin() + how.first + how.to};
  if (base_width == how.from) {
    base_width = how.to;
    for (uint8_t& lane : lanes) lane = (lane + how.to * how.from - how.first) % how.to;
  }
  if (base_width > 1) {
    if (lanes != expr.lanes) edits.push_back({expr.name_range, spell_swizzle(lanes, base_width)});
    return;
  }
  const Range whole = parsed.range(id);
  const NumericType result = {base.numeric.scalar, static_cast<int>(lanes.size())};
  if (result.width > 1) edits.push_back(insert_at(whole.begin, "(" + name_of(result) + ")"));
  edits.push_back({{parsed.range(expr.operands[0]).end, whole.end}, ""});
}

// Keeps the parts that fill the new width, or else one scalar to stand for all lanes.
void narrow_literal(const ParsedCase& parsed, ExprId id, Narrowing how, Edits& edits) {
  const std::vector<ExprId>& parts = parsed[id].operands;
  std::vector<bool> kept;
  int lane = 0;
  int filled = 0;
  for (const ExprId part : parts) {
    const int width = parsed.tree().type_of(part).numeric.width;
    kept.push_back(lane >= how.first && filled + width <= how.to);
    if (kept.back()) filled += width;
    lane += width;
  }
  if (parts.size() == 1) return;
  if (filled != how.to) {
    kept.assign(parts.size(), false);
    kept.front() = true;
    if (parsed.tree().type_of(parts[0]).is_vector())
      edits.push_back(insert_at(parsed.range(parts[0]).end, ".x"));
  }
  for (size_t index = 0; index < parts.size(); ++index) {
    if (!kept[index]) edits.push_back({parsed.range(parts[index]), ""});
  }
}

void narrow_data(Elements& data, Narrowing how) {
  if (data.type.width != how.from) return;
  LaneList lanes;
  for (size_t start = 0; start < data.lanes.size(); start += how.from) {
    for (int lane = 0; lane < how.to; ++lane) lanes.push_back(data.lane(start + how.first + lane));
  }
  data.type.width = how.to;
  data.lanes = std::move(lanes);
}

Change narrow(const ParsedCase& parsed, Narrowing how) {
  Change change{.bonus = 0.5 + (how.from - how.to) / 4.0,
                .risk = how.to == 1 ? 2.0 : 1.0,
                .subject = "vectors",
                .variant = fmt::format("{} {} {}", how.from, how.to, how.first)};
  for (const Token& token : parsed.tokens()) {
    const auto word = parse_type_word(token.text);
    if (!word || word->type.width != how.from) continue;
    change.edits.push_back({range_of(token), word->spell_with({word->type.scalar, how.to})});
  }
  for (const ExprId id : parsed.expressions()) {
    const Expr& expr = parsed[id];
    if (expr.kind == ExprKind::Swizzle) narrow_swizzle(parsed, id, how, change.edits);
    if (expr.kind == ExprKind::VectorLiteral &&
        parsed.tree().type_of(id).numeric.width == how.from) {
      narrow_literal(parsed, id, how, change.edits);
    }
  }
  change.adjust = [how](KernelRun& test) {
    for (Argument& argument : test.arguments) {
      if (auto* value = std::get_if<ValueArg>(&argument.value)) narrow_data(value->data, how);
      if (auto* buffer = std::get_if<BufferArg>(&argument.value)) narrow_data(buffer->data, how);
    }
  };
  return change;
}

}  // namespace

Changes narrow_vectors(const ParsedCase& parsed) {
  std::set<int> widths;
  for (const Token& token : parsed.tokens()) {
    if (const auto word = parse_type_word(token.text)) widths.insert(word->type.width);
  }
  Changes changes;
  for (const int from : widths) {
    if (from == 1) continue;
    const int half = (from + 1) / 2;
    for (const int to : std::set{1, std::min(2, half), half})
      changes.push_back(narrow(parsed, {from, to, 0}));
    // The lane that goes wrong may lie in the upper half.
    changes.push_back(narrow(parsed, {from, half, from - half}));
    changes.back().risk *= 2;
  }
  return changes;
}

}  // namespace clhunt::reducer
