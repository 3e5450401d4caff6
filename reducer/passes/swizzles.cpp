// Makes a swizzle plainer: `v.s3` becomes `v.x`, and `v.wzzy` becomes `v.xxxx`.

#include "reducer/passes/pass.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {

Changes simplify_swizzles(const Program& program) {
  Changes changes;
  for (const ExprId id : program.expressions()) {
    const Expr& expr = program[id];
    if (expr.kind != ExprKind::Swizzle) continue;
    const int width = program.tree().type_of(expr.operands[0]).numeric.width;
    const auto offer = [&](const std::vector<uint8_t>& lanes, double bonus, double risk) {
      const std::string text = spell_swizzle(lanes, width);
      if (text == program.text(expr.name_range)) return;
      changes.push_back(
          {.edits = {{expr.name_range, text}}, .bonus = bonus, .risk = risk, .variant = text});
    };
    if (width == 1) continue;  // through a pointer
    const std::vector<uint8_t> first_lanes(expr.lanes.size(), 0);
    if (expr.lanes != first_lanes && program.reader(id) != ExprId::None)
      offer(first_lanes, 0.25, 1);
    if (program.text(expr.name_range).starts_with('s')) offer(expr.lanes, 0.1, 0.01);
  }
  return changes;
}

}  // namespace clhunt::reducer
