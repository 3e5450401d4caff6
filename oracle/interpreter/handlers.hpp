// The interpreter's instruction set. Each comment says what becomes of an Instruction's fields.
// Unless it says otherwise, an instruction works on `width` lanes of `type`.
#pragma once

#include "oracle/interpreter/bytecode.hpp"
#include "oracle/values/operators.hpp"

namespace clhunt::oracle::interpreter::op {

// Arithmetic, in arithmetic.cpp.

// result = a `variant` b. `flag` allows contraction.
Handler binary_for(BinaryOp operation, NumericType type);
Step unary;         // result = `variant` a
Step multiply_add;  // result = a * b + c, fused or not
Step compare;       // result = a `variant` b: 1 or 0, or a mask in a vector
Step convert;       // result = a, from the scalar type `variant`
Step reinterpret;   // result = a, from `b` lanes of the scalar type `variant`
Step select;        // result = the top bit of c ? a : b

// Jumps if a `variant` b, for scalar integers.
Handler jump_if_for(Comparison comparison, Scalar type);

// Lanes, in arithmetic.cpp. A list of lanes is packed into `immediate`, four bits each.

Step move;          // result = a
Step pass;          // result = a, as an argument or returned value, which must be initialised
Step splat;         // result = the scalar a
Step forget;        // result = uninitialised
Step gather;        // result = the listed lanes of a, which has `variant` lanes
Step scatter;       // the listed lanes of result = a
Step extract_lane;  // result = a[b], where b has `type` and a has `variant` lanes
Step insert_lane;   // result[b] = a, likewise

// Memory, in memory_handlers.cpp. An access lies `immediate` bytes past the pointer a, and must be
// aligned to `c`. `variant` is the Tag.

// result = *a. `flag` waives the aliasing rule, and `b` says that some lanes are to be stored.
Step load;
Step store;         // *a = b. `flag` says that only some lanes were assigned
Step copy;          // `immediate` bytes, *a = *b, with the padding numbered `c`
Step check_access;  // of no bytes, for the alignment of an aggregate
Step zero;          // `b` bytes at a + `immediate` = 0, with the padding numbered `c`
Step blur;          // `b` bytes at a + `immediate` lose their value
Step
    begin_object;  // result = a pointer to the fresh private slot `immediate`; `flag` if a callee's
Step end_object;   // of the private slot `immediate`
Step seal_object;  // *a becomes read-only
Step renew_object;  // *a becomes writable and uninitialised
Step displace;      // result = a + `immediate` bytes
// result = a + b elements of `immediate` bytes, or minus with `flag`. b has `type`, and is below
// `c` unless that is 0.
Step advance;
Step pointer_difference;  // result = (a - b) / `immediate`
Step compare_pointers;    // result = a `variant` b
Step check_bool;          // a, which was loaded as a bool, is 0 or 1
Step check_space;         // a is null or points into the address space `variant`
Step cast_address;        // result = a, between a pointer and an integer

// Promises, in promises.cpp. `immediate` is the DeclId of the pointer or function that makes one.

Step promise_restrict;  // a gains the bit `b`
Step promise_purity;    // `flag` if the function may not even read memory
Step end_promise;

// Control, in control.cpp.

Step jump;
Step iterate;  // counts a trip of a loop in a
Step call;     // jumps, and comes back at the next `leave`
Step leave;
Step stop;
Step fail;             // raises the fault numbered `immediate`
Step trace_statement;  // `immediate` is its id
Step trace_value;      // a is the value of the expression `immediate`

}  // namespace clhunt::oracle::interpreter::op
