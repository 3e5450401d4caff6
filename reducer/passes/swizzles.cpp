// Makes a swizzle plainer: `v.s3` becomes `v.x`, and `v.wzzy` becomes `v.xxxx`.

#include "reducer/passes/pass.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {

Changes simplify_swizzles(const ParsedCase& parsed) {
  Changes changes;
  for (const ExprId id : parsed.expressions()) {
    const Expr& expr = parsed[id];
    if (expr.kind != ExprKind::Swizzle) continue;
    const int width = parsed.tree().type_of(expr.operands[0]).numeric.width;
    const std::vector<uint8_t> first_lanes(expr.lanes.size(), 0);
    if (width == 1 || expr.lanes == first_lanes || parsed.reader(id) == ExprId::None) continue;
    changes.push_back(
        {.edits = {{expr.name_range, spell_swizzle(first_lanes, width)}}, .bonus = 0.3});
  }
  return changes;
}

}  // namespace clhunt::reducer
