// Barriers in the places where compilers must split a kernel around them.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// A branch that only some items take, often with another inside it.
void emit_item_branch(Builder& b) {
  const Expr test = b.random.chance(75) ? id_condition(b) : some_condition(b);
  emit_if(b, test, [&] {
    const bool first = b.random.chance(50);
    if (first) emit_update(b);
    if (b.random.chance(35) && b.plan.has(Feature::NeverTaken) && never_taken_path(b)) {
      b.use(Feature::NeverTaken);
    } else if (b.random.chance(50)) {
      const Expr inner = b.random.chance(50) ? uniform_condition(b) : some_condition(b);
      emit_if(b, inner, [&] { emit_update(b); });
    } else if (first) {
      emit_statements(b, 1);
    }
    if (!first) emit_update(b);
  });
}

void emit_between_barriers(Builder& b) {
  b.random.chance(55) ? emit_item_branch(b) : emit_statements(b, 2);
}

void emit_some_barrier(Builder& b) {
  emit_barrier(b, b.random.chance(60) ? Space::Local : Space::Global);
}

// At least one barrier, with work before it, after it, or both.
void emit_barrier_region(Builder& b) {
  if (b.random.chance(40)) {
    in_scope(b, [&] {
      b.control().holds_group = true;
      emit_between_barriers(b);
    });
  }
  if (b.plan.has(Feature::LocalExchange) && b.random.chance(30) && local_exchange(b)) {
    return b.use(Feature::LocalExchange);
  }
  emit_some_barrier(b);
  if (b.random.chance(75)) emit_between_barriers(b);
}

}  // namespace

bool barrier_statement(Builder& b) {
  if (!b.converged()) return false;
  if (b.random.chance(6)) {
    const char* fence = b.random.one_of({"mem_fence", "read_mem_fence", "write_mem_fence"});
    b.emit(builtin(fence, {word("CLK_GLOBAL_MEM_FENCE")}));
  }
  emit_some_barrier(b);
  if (b.can_nest() && b.random.chance(65)) {
    emit_between_barriers(b);
    if (b.converged() && b.random.chance(70)) emit_some_barrier(b);
  }
  return true;
}

bool barrier_branch(Builder& b) {
  if (!b.converged() || !b.can_nest()) return false;
  const Expr test = uniform_condition(b);
  Block body = branch_of(b, test, [&] { emit_barrier_region(b); });
  Block otherwise;
  if (b.random.chance(35)) {
    otherwise = branch_of(b, test, [&] {
      b.converged() && b.random.chance(60) ? emit_barrier_region(b) : emit_statements(b, 1);
    });
  }
  b.emit(if_then(test, std::move(body), std::move(otherwise)));
  return true;
}

bool barrier_loop(Builder& b) {
  const int most = std::min(some_trip_limit(b), 5);
  if (!b.converged() || most == 0) return false;
  emit_group_loop(b, uniform_trip_count(b, most), [&](const Expr&) {
    emit_barrier_region(b);
    if (b.random.chance(35)) emit_some_barrier(b);
  });
  return true;
}

}  // namespace clhunt::generator
