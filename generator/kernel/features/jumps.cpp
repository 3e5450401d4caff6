// break, continue, goto and return: taken by some items, by a whole group, or by none.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// A jump that may skip a barrier needs a uniform test, made by the whole group.
std::optional<Expr> test_for_jump(Builder& b, bool whole_group) {
  if (!whole_group || b.control().dead) return some_condition(b);
  if (!b.converged()) return std::nullopt;
  const Expr usually = uniform_condition(b);
  return b.random.chance(70) ? logical_not(usually) : usually;
}

void emit_guarded(Builder& b, const Expr& test, const Block& ending) {
  Block body = branch_of(b, test, [&] {
    if (b.random.chance(35)) emit_update(b);
  });
  body.insert(body.end(), ending.begin(), ending.end());
  b.emit(if_then(test, std::move(body)));
}

bool emit_jump_to(Builder& b, const std::optional<Target>& target) {
  if (!target) return false;
  const Statement statement = jump(target->statement);
  const std::optional<Expr> test = test_for_jump(b, target->whole_group);
  if (test) emit_guarded(b, *test, {statement});
  return test.has_value();
}

Block leaving(Builder& b) {
  const Frame& frame = b.frame();
  if (b.in_helper()) return {return_value(*frame.result)};
  return {jump("return")};
}

bool can_return(Builder& b) {
  return (!b.in_helper() || b.frame().result) && (b.control().may_return || b.control().dead);
}

void emit_endless_loop(Builder& b) {
  Block body = block_of(b, [&] {
    if (b.random.chance(60)) emit_update(b);
  });
  b.emit(Statement{Statement::Form::While, "", {word("true")}, std::move(body)});
}

}  // namespace

bool loop_jump(Builder& b) {
  const Control& control = b.control();
  return emit_jump_to(b, b.random.chance(60) ? control.break_to : control.continue_to);
}

bool goto_statement(Builder& b) {
  if (b.control().label && b.random.chance(70)) return emit_jump_to(b, b.control().label);
  if (!b.can_nest()) return false;
  const std::string label = b.fresh("done");
  in_scope(b, [&] {
    Control& control = b.control();
    control.converged = b.converged() && b.random.chance(30);
    control.holds_group |= control.converged;
    const Target target = {"goto " + label, control.converged};
    control.label = target;
    const int most = some_trip_limit(b);
    const Fill region = [&] {
      if (b.random.chance(50)) emit_statements(b, 1);
      emit_jump_to(b, target);
    };
    most > 0 && b.random.chance(50)
        ? emit_loop(b, some_trip_count(b, most), [&](const Expr&) { region(); })
        : region();
    emit_statements(b, 2);
  });
  b.emit(Statement{Statement::Form::Label, label});
  return true;
}

bool early_return(Builder& b) {
  if (!can_return(b)) return false;
  // No barrier can follow once some items have left, so a kernel that has none yet waits a while.
  const bool whole_group = b.control().holds_group ||
                           (b.converged() && b.random.chance(b.group_operations == 0 ? 40 : 15));
  std::optional<Expr> test = test_for_jump(b, whole_group);
  if (!test) return false;
  if (!whole_group && !b.in_helper() && b.random.chance(60)) {
    // Most items go on, so that the rest of the kernel still counts.
    const Expr id = global_id(b);
    const int first_idle = static_cast<int>(id.range.high - b.random.below(3) * id.range.high / 8);
    test = binary(Op::GreaterEqual, id, hidden(b, first_idle));
  }
  Block ending = leaving(b);
  if (!b.in_helper() && b.frame().result && b.random.chance(60)) {
    ending.insert(ending.begin(), evaluate(*b.frame().result));
  }
  emit_guarded(b, *test, ending);
  if (!whole_group && !b.control().dead) b.frame().items_have_left = true;
  return true;
}

bool never_taken_path(Builder& b) {
  if (!b.can_nest() || b.control().dead) return false;
  const Expr test = false_condition(b);
  Block ending;
  Block body = block_of(b, [&] {
    Control& control = b.control();
    control.dead = true;
    const int form = b.random.below(10);
    if (form < 5 && can_return(b)) ending = leaving(b);
    if (form == 5 && control.break_to) ending = {jump("break")};
    if (b.random.chance(30) || (ending.empty() && form < 7)) emit_statements(b, 2);
    if (form == 7) emit_endless_loop(b);
    if (form > 7) b.uses(Feature::Barriers) ? emit_barrier(b, Space::Local) : emit_update(b);
  });
  body.insert(body.end(), ending.begin(), ending.end());
  b.emit(if_then(test, std::move(body)));
  return true;
}

}  // namespace clhunt::generator
