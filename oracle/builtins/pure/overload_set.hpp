// Overloads, written as the specification writes them: in terms of one generic type.
#pragma once

#include <optional>
#include <vector>

#include "oracle/builtins/pure/builtin.hpp"

namespace clhunt::oracle {

// A type, given the generic one. The examples are for short4.
enum class Slot : uint8_t {
  Gen,       // short4
  Element,   // short
  Signed,    // short4
  Unsigned,  // ushort4
  Floating,  // half4
  Wider,     // int4
  Ints,      // int4, whatever the lane type
  OneInt,    // int
  Truth,     // short4 holding -1 or 0; for a scalar, an int holding 1 or 0
  Mask,      // ushortN, for any N of the signature's widths
  Shuffled,  // shortN
};

struct Form {
  Slot result;
  std::vector<Slot> parameters;
  std::optional<Slot> second_result;
};

// The first parameter has the generic lane type, and all forms have the same results.
struct OverloadSet {
  std::vector<Scalar> types;
  std::vector<Form> forms;
  std::vector<int> widths = {kVectorWidths.begin(), kVectorWidths.end()};
};

std::vector<Scalar> integer_types();
std::vector<Scalar> floating_types();
std::vector<Scalar> all_types();

NumericType type_of(Slot slot, NumericType generic, int mask_width);
std::vector<Overload> expand(const OverloadSet& overload_set);

}  // namespace clhunt::oracle
