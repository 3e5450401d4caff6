// The kernel's parameters and their arguments. They are added when a statement first needs them,
// and a helper that uses one gets it as a parameter of its own.
#pragma once

#include "generator/kernel/builder.hpp"

namespace clhunt::generator {

// "global ", or nothing for private and generic.
std::string qualifier_of(Space space);

void add_parameter(Builder& b, const std::string& declaration, Argument argument);

// Random contents within the range. The list is short, and repeats out of step with any vector.
Elements some_elements(Builder& b, NumericType type, int count, const Range& range);
// A read-only buffer with these contents, all within `range`; global, or constant if it may be.
Buffer add_input(Builder& b, Elements contents, const Range& range, bool may_be_constant = true);
// A read-only buffer of at least `count` random elements, new or shared with other statements.
Buffer some_input(Builder& b, NumericType type, int count);
enum class Access : uint8_t {
  Own,  // no element is used by two work-items
  Shared,
  Volatile,  // shared too
  Atomic,    // the elements have a C11 atomic type
};
// A zeroed buffer that is compared after the launch.
Buffer add_output(Builder& b, NumericType type, int count, const Range& range,
                  Access access = Access::Own);
// Whether local memory has room for this many more elements.
bool has_local_room(Builder& b, NumericType type, int count);
// Uninitialised, as an array in the kernel or as an argument.
Buffer add_local(Builder& b, NumericType type, int count, const Range& range);
// Whether one more constant argument or table stays within what every device offers.
bool take_constant_slot(Builder& b);

// The buffer's name, as a pointer.
Expr pointer_to(Builder& b, const Buffer& buffer);
// Throws std::logic_error if the index may be out of bounds.
Expr element_of(Builder& b, const Buffer& buffer, const Expr& index);

// A value from an input: of this type, or of its lane type, or of one of the kernel's types.
Expr load_input(Builder& b, NumericType preferred);
// An int that has this value at run time, which the compiler cannot know.
Expr hidden(Builder& b, int value);

}  // namespace clhunt::generator
