// Random struct and union types, and initialisers for any type.
#pragma once

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

// A struct that the kernel has, or a new one with fields of mixed alignment.
Type some_struct(Builder& b);
// A new struct of integers, for which any bytes are a valid value.
Type new_plain_struct(Builder& b);
Type new_union(Builder& b);

size_t size_of(const Type& type);
size_t alignment_of(const Type& type);
// A pointer to a member of a union would break the aliasing rules, and one to a packed field may
// be misaligned.
bool has_pointable_parts(const Type& type);
// Absorbs a number from each field of a struct.
void absorb_fields(Builder& b, const Expr& place, const Record& record);

// In braces unless it is a number; perhaps partial. Only literals if `constant`.
Expr some_initialiser(Builder& b, const Type& type, bool constant);

// Whether a plain pointer can point to the variable, or to its first element, and write to it.
bool is_pointable(const Variable& variable);
// "global int*"
std::string pointer_type(const Type& type, Space space);
Expr pointer_into(const Variable& variable);
// The variable that a pointer with this name gives access to.
Variable pointee(const std::string& name, const Type& type, Space space);
// Emits a new pointer, and puts what it points to in scope.
Variable& declare_pointer(Builder& b, const Type& type, Space space, Expr target);
// The same for this work-item's row, of an array type, in a new output.
Variable& declare_own_row(Builder& b, const Type& type);
// Emits a change to some number in the variable.
void emit_write_through(Builder& b, const Variable& variable);

}  // namespace clhunt::generator
