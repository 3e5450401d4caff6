#include "generator/kernel/control.hpp"

#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr int kMostUnrolledLanes = 96;

void emit_statement(Builder& b) {
  std::vector<int> weights = b.statement_weights;
  for (const FeatureRow& row : feature_table()) {
    if (row.statement == nullptr) weights[static_cast<size_t>(row.feature)] = 0;
  }
  // The deeper the block, the plainer its statements.
  const bool plain = b.is_full() || b.random.chance(12 * b.control().depth);
  while (!plain && std::ranges::max(weights) > 0) {
    const size_t index = b.random.weighted(weights);
    const FeatureRow& row = feature_table()[index];
    if (row.statement(b)) {
      // The fifth loop of one kind costs as much to compile as the first, and finds less.
      if (row.feature != Feature::Assignments)
        b.statement_weights[index] -= b.statement_weights[index] / 3;
      return b.use(row.feature);
    }
    weights[index] = 0;
  }
  emit_update(b);
}

void emit_unroll_hint(Builder& b) {
  const std::string factor = std::to_string(b.random.one_of({1, 2, 2, 3, 4, 8}));
  std::string hint = b.random.chance(40) ? "#pragma unroll" : "#pragma unroll " + factor;
  if (b.plan.language >= Language::C20 && b.random.chance(60)) {
    hint = "__attribute__((opencl_unroll_hint(" + factor + ")))";
  }
  b.emit(Statement{Statement::Form::Line, std::move(hint)});
}

LoopHead counting_up_to(Builder& b, const Expr& count) {
  const NumericType type = count.type == kUInt || b.random.chance(30) ? kUInt : kInt;
  const int trips = static_cast<int>(count.range.high);
  Expr index = named(counter_name(b), type, Range::up_to(std::max(0, trips - 1)));
  index.uniform = count.uniform;  // not implied by a single value: some items may make no trip
  return {index, number(0), binary(Op::Less, index, count), compound(Op::Add, index, number(1)),
          trips};
}

}  // namespace

void emit_statements(Builder& b, int most) {
  int count = b.random.between(1, most);
  do {
    emit_statement(b);
  } while (--count > 0 && !b.is_full());
}

void emit_update(Builder& b) {
  Variable& any = *b.random.pick(variables_where(b, std::mem_fn(&Variable::writable)));
  if (any.headroom && accumulate(b, any, expression(b, any.type.number))) return;
  const Variable* variable = b.random.pick(variables_where(b, is_freely_writable));
  const Expr place = number_in(b, *variable);
  const SavedControl saved(b);
  if (variable->type.is_number() && b.random.chance(85)) b.control().updated = variable;
  mix_into(b, place, expression(b, place.type));
}

void in_scope(Builder& b, const Fill& fill) {
  const SavedControl saved(b);
  const size_t outer_variables = b.frame().variables.size();
  fill();
  close_scope(b, outer_variables);
}

Block block_of(Builder& b, const Fill& fill) {
  std::vector<Block>& blocks = b.frame().blocks;
  blocks.emplace_back();
  in_scope(b, [&] {
    ++b.control().depth;
    fill();
  });
  Block block = std::move(blocks.back());
  blocks.pop_back();
  return block;
}

Block branch_of(Builder& b, const Expr& test, const Fill& fill) {
  return block_of(b, [&] {
    b.control().converged &= test.uniform;
    fill();
  });
}

void emit_if(Builder& b, const Expr& test, const Fill& fill) {
  b.emit(if_then(test, branch_of(b, test, fill)));
}

void seal(Control& control) {
  control.holds_group = true;
  control.may_return = false;
  control.break_to = control.continue_to = control.label = std::nullopt;
}

Expr some_trip_count(Builder& b, int most) {
  if (most < 2 || b.random.chance(50)) return uniform_trip_count(b, most);
  if (b.random.chance(30)) {  // triangular
    const std::optional<Expr> outer = read_counter(b);
    if (outer && outer->range.high > 1) return fit(b, *outer, Range::up_to(most));
  }
  Expr source = b.random.chance(30) ? some_id(b) : convert(b, load_input(b, kUInt), kUInt);
  const int least = b.random.below(2);
  Expr count = fit(b, std::move(source), Range::up_to(most - least)) + least;
  return b.random.chance(50) ? let(b, std::move(count)) : count;
}

Expr uniform_trip_count(Builder& b, int most) {
  return exact_trip_count(b, b.random.between((most + 1) / 2, most));
}

Expr exact_trip_count(Builder& b, int count) {
  // Compilers unroll a constant count and split vectors into lanes, which can take them a minute.
  const int lanes = std::ranges::max(b.plan.types, {}, &NumericType::width).width;
  const bool unrolls_cheaply = count * b.control().trips * lanes <= kMostUnrolledLanes;
  return unrolls_cheaply && b.random.chance(55) ? number(count) : hidden(b, count);
}

int some_trip_limit(Builder& b) {
  if (!b.can_nest() || b.control().loop_depth >= 4 || b.trips_left() < 2) return 0;
  return std::min(b.trips_left(), b.random.one_of({3, 3, 4, 4, 4, 5, 8, 8, 17, 40}));
}

void enter_loop(Builder& b, int trips, bool whole_group) {
  Control& control = b.control();
  control.converged &= whole_group;
  control.holds_group |= control.converged;
  control.repeats = true;
  control.trips *= std::max(1, trips);
  ++control.loop_depth;
  control.break_to = Target{"break", control.converged};
  control.continue_to = Target{"continue", control.converged};
}

std::string counter_name(Builder& b) {
  constexpr std::string_view kNames = "ijlmnpq";
  const auto depth = static_cast<size_t>(b.control().loop_depth);
  return depth < kNames.size() ? std::string(1, kNames[depth]) : b.fresh("i");
}

bool prefers_whole_group(Builder& b) {
  const bool jumps = b.plan.has(Feature::LoopJumps) || b.plan.has(Feature::EarlyReturns);
  return !jumps || b.random.chance(40);
}

void emit_loop(Builder& b, const Expr& count, const LoopFill& fill) {
  const LoopHead head = counting_up_to(b, count);
  emit_for(b, head, prefers_whole_group(b), fill);
}

void emit_group_loop(Builder& b, const Expr& count, const LoopFill& fill) {
  emit_for(b, counting_up_to(b, count), true, fill);
}

LoopHead group_strided(Builder& b, int most) {
  const Expr start = local_id(b);
  const Expr end = hidden(b, b.random.between(2, std::max(2, most * b.plan.geometry.group_size())));
  const Expr index = named(counter_name(b), kUInt, Range::up_to(end.range.high - 1));
  const Expr stride =
      b.plan.geometry.is_ragged() ? number(b.plan.geometry.group_size()) : group_size(b);
  return {index, start, binary(Op::Less, index, end),
          compound(Op::Add, index, without_idle_cast(stride)), std::max(2, most)};
}

void emit_for(Builder& b, const LoopHead& head, bool whole_group, const LoopFill& fill) {
  const Expr& counter = head.counter;
  Block body = block_of(b, [&] {
    enter_loop(b, head.trips, whole_group && counter.uniform);
    b.add(constant_view(counter));
    fill(counter);
  });
  if (b.uses(Feature::UnrollHints, 50)) emit_unroll_hint(b);
  b.emit(for_loop(declarator({counter.type}, counter.text), head.start, head.test, head.step,
                  std::move(body)));
}

}  // namespace clhunt::generator
