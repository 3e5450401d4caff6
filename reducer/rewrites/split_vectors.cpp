// Splits an operation on vectors into halves or lanes, and a swizzle into its lanes. The operands
// are evaluated once for each part, and the vector's type is written out.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

// Halves keep the rules of vectors. Single lanes do not: they promote, and true is 1.
std::vector<std::string> parts_for(const Expr& expr, NumericType type) {
  if (type.width >= 4) return {"lo", "hi"};
  if (expr.op > Operator::Xor || byte_size(type.scalar) < 4) return {};
  return type.width == 2 ? std::vector<std::string>{"x", "y"}
                         : std::vector<std::string>{"x", "y", "z"};
}

std::string part_of(const ParsedCase& parsed, const Macros& macros, ExprId operand,
                    const std::string& part) {
  const Tree& tree = parsed.tree();
  const std::string text = operand_text(parsed, macros, operand);
  if (tree.type_of(without_implicit(tree, operand)).is_vector()) return text + "." + part;
  return fmt::format("({}){}", name_of(tree.type_of(operand).numeric.scalar), text);
}

std::string split_operation(const ParsedCase& parsed, const Macros& macros, ExprId id) {
  const Expr& expr = parsed[id];
  std::string pieces;
  for (const std::string& part : parts_for(expr, parsed.tree().type_of(id).numeric)) {
    std::string piece;
    for (const ExprId operand : expr.operands) {
      if (!piece.empty()) piece += " " + parsed.text(expr.name_range) + " ";
      piece += part_of(parsed, macros, operand, part);
    }
    pieces += (pieces.empty() ? "" : ", ") + piece;
  }
  return pieces;
}

std::string split_swizzle(const ParsedCase& parsed, const Macros& macros, const Expr& expr) {
  const int width = parsed.tree().type_of(expr.operands[0]).numeric.width;
  std::string pieces;
  for (const uint8_t lane : expr.lanes) {
    pieces += (pieces.empty() ? "" : ", ") +
              part_of(parsed, macros, expr.operands[0], spell_swizzle({lane}, width));
  }
  return pieces;
}

}  // namespace

Rewrites split_vectors(const ParsedCase& parsed, const Macros& macros) {
  const Tree& tree = parsed.tree();
  Rewrites rewrites;
  for (const ExprId id : parsed.expressions()) {
    const Expr& expr = tree[id];
    if (!tree.type_of(id).is_vector() || parsed.reader(id) == ExprId::None ||
        !is_repeatable(parsed, id) || !std::ranges::all_of(expr.operands, [&](ExprId operand) {
          // As a vector, `true` is -1. A swizzle's base may be a pointer.
          const ExprId written = without_implicit(tree, operand);
          return parsed.is_editable(written) && tree.type_of(written).kind == TypeKind::Numeric;
        })) {
      continue;
    }
    std::string pieces;
    if (expr.kind == ExprKind::Swizzle) {
      pieces = split_swizzle(parsed, macros, expr);
    } else if (expr.kind == ExprKind::Binary && expr.op != Operator::Comma) {
      pieces = split_operation(parsed, macros, id);
    }
    if (pieces.empty()) continue;
    std::string text = fmt::format("({})({})", name_of(tree.type_of(id).numeric), pieces);
    if (precedence_needed(parsed, id) == Precedence::Postfix) text = "(" + text + ")";
    const std::string name =
        (expr.kind == ExprKind::Swizzle ? "." : "") + parsed.text(expr.name_range);
    rewrites.push_back({fmt::format("split the vector operation `{}` at line {}", name,
                                    line_of(parsed, expr.place)),
                        {{expr.place.range, text}},
                        "split vector operations"});
    rewrites.back().anchor = expr.name_range.begin;
    rewrites.back().relies_on = behind_type(parsed, macros, id);
    rewrites.back().relies_on += macros.shaping(expr.place.range);
  }
  return rewrites;
}

}  // namespace clhunt::reducer
