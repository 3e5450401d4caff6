// Random statements, blocks, conditions and counted loops.
#pragma once

#include <functional>

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

using Fill = std::function<void()>;

// Emits statements of the kernel's features: at least one, and fewer once the kernel is full.
void emit_statements(Builder& b, int most);
// Emits one assignment that builds on a variable's old value.
void emit_update(Builder& b);

// Runs `fill` in the current block, but its variables and control state end with it.
void in_scope(Builder& b, const Fill& fill);
// What `fill` emits, as a block with its own scope. It may change the control state for itself.
Block block_of(Builder& b, const Fill& fill);
// The same for a block that runs if `test` holds.
Block branch_of(Builder& b, const Expr& test, const Fill& fill);
void emit_if(Builder& b, const Expr& test, const Fill& fill);
// No jump may leave the rest of the current block, and every item must reach its end.
void seal(Control& control);

// A scalar test. It usually differs between work-items.
Expr some_condition(Builder& b);
// A test of the work-item's id, which holds for some items of a group.
Expr id_condition(Builder& b);
// The same for a whole group, though the compiler cannot tell. It usually holds.
Expr uniform_condition(Builder& b);
// Never holds at run time.
Expr false_condition(Builder& b);
// Lane by lane, of a type's values.
Expr some_comparison(Builder& b, NumericType type, int depth);

// An int or uint from 0 to `most`: a literal, hidden, or different for each work-item.
Expr some_trip_count(Builder& b, int most);
// The same for the whole group, and at least 1.
Expr uniform_trip_count(Builder& b, int most);
// This count, as a literal or hidden.
Expr exact_trip_count(Builder& b, int count);
// How many trips a new loop should make at most; 0 if there is no room for a loop.
int some_trip_limit(Builder& b);
// Sets the control state for the body of a loop. Barriers are allowed only if `whole_group`.
void enter_loop(Builder& b, int trips, bool whole_group);
// The usual name for the counter of a loop here.
std::string counter_name(Builder& b);
// Whether a loop with uniform bounds should allow barriers, or else per-item jumps.
bool prefers_whole_group(Builder& b);

using LoopFill = std::function<void(const Expr& index)>;
// for (i = 0; i < count; i++), with i in scope.
void emit_loop(Builder& b, const Expr& count, const LoopFill& fill);
// The same with a uniform count, for a body that holds barriers.
void emit_group_loop(Builder& b, const Expr& count, const LoopFill& fill);
// A loop of any shape, whose body runs at most `trips` times.
struct LoopHead {
  Expr counter;  // with the range that it has in the body; uniform if all of the head is
  Expr start;
  Expr test;
  Expr step;
  int trips = 0;
};
// for (i = local id; i < n; i += group size), for at most `most` trips.
LoopHead group_strided(Builder& b, int most);
void emit_for(Builder& b, const LoopHead& head, bool whole_group, const LoopFill& fill);

}  // namespace clhunt::generator
