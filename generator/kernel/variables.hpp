// Declaring, reading and writing variables, and making their values reach the output.
#pragma once

#include <optional>

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

// Emits the declaration and puts the variable in scope.
Variable& declare(Builder& b, const std::string& stem, const Type& type, Expr initial);
// With a random range and initial value.
Variable& declare_number(Builder& b, NumericType type);
// Starts at zero, with room for what loops will add to it.
Variable& declare_accumulator(Builder& b, NumericType type);
// Names a value, keeping its range and uniformity. A variable or literal stands for itself, so use
// `declare` for a copy that must outlast an assignment.
Expr let(Builder& b, Expr value);
// The same, but only the caller reads it.
Expr temporary(Builder& b, Expr value);
// A variable for something that needs no declaration.
Variable view_of(Expr place, const Type& type, Space space);
// A value that can only be read, such as a loop counter.
Variable constant_view(const Expr& value);

// The variables in scope that pass the test.
std::vector<Variable*> variables_where(Builder& b,
                                       const std::function<bool(const Variable&)>& test);
// Whether any value within its range may be stored in it, by any work-item.
bool is_freely_writable(const Variable& variable);

// A number inside the variable, by random fields and indices.
Expr number_in(Builder& b, const Variable& variable);
// A number from some variable, of this type if there is one, else of a similar one.
std::optional<Expr> read_variable(Builder& b, NumericType preferred);
// The counter of an enclosing loop, or another small constant int or uint.
std::optional<Expr> read_counter(Builder& b);

// Emits place = value, converted and fitted as needed.
void assign(Builder& b, const Expr& place, Expr value);
// Emits a statement that changes the place by the value, and loses neither.
void mix_into(Builder& b, const Expr& place, Expr value);
// Emits accumulator += value, unless it has no room left.
bool accumulate(Builder& b, Variable& accumulator, Expr value);
// Mixes the value into some variable, so that it reaches the output.
void absorb(Builder& b, Expr value);
// Takes all but the first `keep` variables out of scope, absorbing those that nothing observed.
void close_scope(Builder& b, size_t keep);

}  // namespace clhunt::generator
