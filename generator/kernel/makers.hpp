// The functions that the table of features points to, by the file in features/ that holds them.
// features.hpp says what a maker must do.
#pragma once

#include "generator/kernel/features.hpp"

namespace clhunt::generator {

using MakeStatement = bool(Builder&);
using MakeExpression = std::optional<Expr>(Builder&, NumericType type, int depth);

// arithmetic.cpp
MakeExpression arithmetic_expression, bitwise_expression, shift_expression, division_expression;
// comparisons.cpp
MakeExpression comparison_expression, selection_expression;
// lanes.cpp
MakeExpression swizzle_expression, vector_literal_expression, subscript_expression;
MakeStatement swizzle_statement, subscript_statement;
// conversions.cpp
MakeExpression conversion_expression, rounded_conversion_expression;
// special_floats.cpp
MakeExpression special_float_expression;
// builtin_calls.cpp
MakeExpression integer_builtin_call, float_builtin_call, relational_builtin_call, shuffle_call;
// dot_products.cpp
MakeExpression dot_product_expression;
// queries.cpp
MakeExpression query_expression;
// idioms.cpp
MakeExpression bit_idiom, arithmetic_idiom;

// assignments.cpp
MakeStatement assignment_statement, declaration_statement;
// branches.cpp
MakeStatement branch_statement, switch_statement;
// loops.cpp
MakeStatement for_statement, while_statement;
// loop_nests.cpp
MakeStatement loop_nest, fusible_loops, long_loop;
// loop_idioms.cpp
MakeStatement reduction_loop, closed_form_sum, copy_loop;
// jumps.cpp
MakeStatement loop_jump, goto_statement, early_return, never_taken_path;
// helpers.cpp
MakeStatement helper_call;
// stencils.cpp
MakeStatement stencil;

// barriers.cpp
MakeStatement barrier_statement, barrier_branch, barrier_loop;
// exchanges.cpp
MakeStatement local_exchange, global_exchange;
// group_algorithms.cpp
MakeStatement tree_reduction, scan;
// async_copies.cpp
MakeStatement async_copy;
// atomics.cpp
MakeStatement atomic_statement, c11_atomic_statement;
// collectives.cpp
MakeStatement collective_call, sub_group_call;

// aggregates.cpp
MakeStatement array_statement, struct_statement, union_statement, compound_literal_statement;
MakeStatement constant_table;
// pointers.cpp
MakeStatement pointer_statement, generic_pointer_statement, global_store;
// vector_loads.cpp
MakeExpression vector_load;
MakeStatement vector_store, half_storage;
// images.cpp
MakeStatement image_statement;
// printing.cpp
MakeStatement printf_statement;
// arguments.cpp
MakeStatement value_argument, struct_argument;

}  // namespace clhunt::generator
