#include "generator/mutation/site.hpp"

#include <numeric>

#include "reducer/source/spelling.hpp"

namespace clhunt::mutation {
namespace {

// Nearly any change there leads out of bounds, or into a race.
bool steers_an_access(const ParsedCase& parsed, ExprId id) {
  for (ExprId inner = id; parsed.parent(inner) != ExprId::None; inner = parsed.parent(inner)) {
    const Expr& outer = parsed[parsed.parent(inner)];
    if ((outer.kind == ExprKind::Index && outer.operands.back() == inner) ||
        parsed[outer.type].kind == TypeKind::Pointer || outer.text.starts_with("get_"))
      return true;
  }
  return parsed[id].kind == ExprKind::BuiltinCall && parsed[id].text.starts_with("get_");
}

// Each implementation has its own values for the flags of samplers, fences and atomics.
bool holds_a_flag(const ParsedCase& parsed, ExprId id) {
  const std::string text = parsed.text(id);
  return text.find("CLK_") != std::string::npos ||
         text.find("memory_order_") != std::string::npos ||
         text.find("memory_scope_") != std::string::npos;
}

}  // namespace

KernelRun Site::edited(const Edits& edits) const {
  KernelRun run = host.test();
  run.source = apply_edits(run.source, edits);
  return run;
}

std::optional<ExprId> Site::some_value(const std::function<bool(const Expr&)>& fits) const {
  const bool may_steer = random.chance(15);
  return any_of<ExprId>(host.expressions(), [&](ExprId id) {
    const Expr& expr = host[id];
    const StmtId statement = host.statement_of(id);
    return host[expr.type].kind == TypeKind::Numeric && statement != StmtId::None &&
           host[statement].kind != StmtKind::Case && !reducer::is_store(expr) &&
           (!expr.is_lvalue || host.reader(id) != ExprId::None) && (!fits || fits(expr)) &&
           (may_steer || !steers_an_access(host, id)) && !holds_a_flag(host, id);
  });
}

std::optional<StmtId> Site::some_statement(const ParsedCase& in, bool only_in_kernel) const {
  return any_of<StmtId>(in.statements(), [&](StmtId id) {
    using enum StmtKind;
    const StmtKind kind = in[id].kind;
    const bool is_plain = kind == Expression || kind == Block || kind == If || kind == Switch ||
                          reducer::is_loop(in[id]);
    return is_plain && reducer::is_in_block(in, id) &&
           (!only_in_kernel || in.function_of(id) == in.kernel());
  });
}

std::optional<DeclId> Site::some_variable(StmtId at, NumericType type) const {
  return any_of<DeclId>(variables_before(host, at), [&](DeclId id) {
    const Type& own = host.tree().type_of(id);
    return own.kind == TypeKind::Numeric && own.numeric == type;
  });
}

std::string Site::some_operand(StmtId at, NumericType type) const {
  if (const auto variable = some_variable(at, type); variable && random.chance(70))
    return host[*variable].name;
  reducer::Lanes lanes(random.chance(50) ? 1 : static_cast<size_t>(type.width));
  for (uint64_t& lane : lanes) {
    const bool is_edge = is_integer(type.scalar) && random.chance(25);
    lane = is_edge ? random.one_of(
                         {sign_bit(type.scalar), sign_bit(type.scalar) - 1, bit_mask(type.scalar)})
                   : reducer::bits_of(type.scalar, random.one_of({0, 1, 2, 3, 7, 8, 31, 64}));
  }
  return '(' + reducer::spell_value(type, lanes) + ')';
}

std::vector<DeclId> variables_before(const ParsedCase& parsed, StmtId statement) {
  std::vector<DeclId> variables = parsed[parsed.function_of(statement)].members;
  for (StmtId inner = statement; parsed.parent(inner) != StmtId::None;
       inner = parsed.parent(inner)) {
    for (const StmtId sibling : reducer::children_of(parsed[parsed.parent(inner)])) {
      if (sibling == inner) break;
      std::ranges::copy_if(parsed[sibling].decls, std::back_inserter(variables),
                           [&](DeclId id) { return parsed[id].kind == DeclKind::Variable; });
    }
  }
  return variables;
}

size_t items_of(const Launch& launch) {
  return std::accumulate(launch.global.begin(), launch.global.end(), size_t{1}, std::multiplies());
}

}  // namespace clhunt::mutation
