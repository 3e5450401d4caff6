#include "reducer/rewrites/convergence.hpp"

#include <algorithm>
#include <array>

#include "oracle/builtins/pure/builtin.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/source/nodes.hpp"

namespace clhunt::reducer {
namespace {

constexpr auto kGroupQueries = std::to_array<std::string_view>(
    {"get_work_dim", "get_global_size", "get_global_offset", "get_local_size",
     "get_enqueued_local_size", "get_num_groups", "get_group_id"});

bool keeps_uniformity(const Tree& tree, const Expr& call) {
  if (std::ranges::count(kGroupQueries, call.text) != 0) return true;
  if (call.operands.empty() || is_effectful_builtin(tree, call)) return false;
  return call.text.starts_with("convert_") ||
         oracle::find_builtin(call.text, tree.type_of(call.operands[0]).numeric.scalar) != nullptr;
}

}  // namespace

bool is_barrier(const ParsedCase& parsed, StmtId id) {
  if (parsed[id].kind != StmtKind::Expression) return false;
  const Expr& call = parsed[parsed[id].expr];
  return call.kind == ExprKind::BuiltinCall &&
         (call.text == "barrier" || call.text == "work_group_barrier") &&
         std::ranges::all_of(call.operands, [&](ExprId operand) {
           return is_constant_expression(parsed.tree(), operand);
         });
}

bool Convergence::is_started_by_host(DeclId function) const {
  return function != DeclId::None && parsed_[function].is_kernel && parsed_.uses(function).empty();
}

bool Convergence::is_reached_by_all(StmtId id) {
  if (const auto known = reached_.find(id); known != reached_.end()) return known->second;
  const bool answer = follows_from_parent(id);
  reached_[id] = answer;
  return answer;
}

bool Convergence::follows_from_parent(StmtId id) {
  const StmtId above = parsed_.parent(id);
  if (above == StmtId::None) return is_started_by_host(parsed_.function_of(id));
  const Stmt& outer = parsed_[above];
  if (outer.kind == StmtKind::Block) return follows_from_block(id, above);
  const bool only_tests =
      outer.kind == StmtKind::If || (is_loop(outer) && runs_straight(parsed_, outer.body));
  return only_tests && outer.expr != ExprId::None && is_uniform(outer.expr) &&
         is_reached_by_all(above);
}

// All reach a barrier, and so all reach what must run before or after it.
bool Convergence::follows_from_block(StmtId id, StmtId block) {
  const std::vector<StmtId>& children = parsed_[block].children;
  const auto here = std::ranges::find(children, id);
  for (auto next = here; next != children.end() && runs_straight(parsed_, *next); ++next) {
    if (is_barrier(parsed_, *next)) return true;
  }
  const auto all_or_none_return = [&](StmtId jump) {
    return parsed_[jump].kind == StmtKind::Return && is_reached_by_all(jump);
  };
  for (auto earlier = here; earlier != children.begin();) {
    --earlier;
    if (is_barrier(parsed_, *earlier)) return true;
    if (has_hidden_paths(parsed_, *earlier) ||
        !std::ranges::all_of(jumps_leaving(parsed_, *earlier), all_or_none_return))
      return false;
  }
  return is_reached_by_all(block);
}

bool Convergence::is_uniform(ExprId id) {
  const Tree& tree = parsed_.tree();
  const Expr& expr = tree[id];
  if (is_constant_expression(tree, id)) return true;
  if (expr.kind == ExprKind::Name) return is_uniform(expr.decl);
  if (expr.kind == ExprKind::Call || expr.kind == ExprKind::CompoundLiteral ||
      expr.kind == ExprKind::Statements || expr.kind == ExprKind::Unsupported ||
      (expr.kind == ExprKind::BuiltinCall && !keeps_uniformity(tree, expr)))
    return false;
  // Without a race, all find the same at one address of shared memory.
  if (expr.is_lvalue && root_variable(tree, id) == DeclId::None &&
      space_prefix(tree.type_of(id).space).empty())
    return false;
  return !tree.type_of(id).is_volatile &&
         std::ranges::all_of(expr.operands, [&](ExprId operand) { return is_uniform(operand); });
}

bool Convergence::is_uniform(DeclId variable) {
  const Decl& decl = parsed_[variable];
  const Type& type = parsed_.tree().type_of(variable);
  if (type.is_volatile) return false;
  if (!space_prefix(type.space).empty()) return true;
  if (decl.kind == DeclKind::Parameter)
    return is_started_by_host(decl.parent) && is_only_read(parsed_, variable);
  const StmtId statement = parsed_.statement_of(variable);
  if (decl.initializer == ExprId::None || statement == StmtId::None) return false;
  if (const auto known = uniform_.find(variable); known != uniform_.end()) return known->second;

  // A loop's counter may change in the loop's step, by what it and uniform values give.
  const Stmt& outer = parsed_[parsed_.parent(statement)];
  const ExprId step = outer.init == statement ? outer.step : ExprId::None;
  const auto is_harmless = [&](ExprId use) {
    return parsed_.reader(whole_access(parsed_, use)) != ExprId::None ||
           (step != ExprId::None && store_through(parsed_, use) == step);
  };
  uniform_[variable] = false;
  if (!std::ranges::all_of(parsed_.uses(variable), is_harmless) || !is_uniform(decl.initializer))
    return false;
  const std::map<DeclId, bool> sure = uniform_;
  uniform_[variable] = true;
  if (step != ExprId::None && !is_uniform(step)) uniform_ = sure;
  return uniform_[variable];
}

}  // namespace clhunt::reducer
