#pragma once

#include <vector>

#include "syntax/tree.hpp"

namespace clhunt::syntax {

struct ByteSpan {
  uint64_t offset = 0;
  uint64_t size = 0;
};

// The bytes of a type that hold no value: gaps between fields and the fourth lanes of 3-vectors.
struct Padding {
  std::vector<ByteSpan> gaps;
  bool has_union = false;
};

// Which members of a union count as holding a value. Zeroing one sets only its first.
enum class UnionMembers : uint8_t { All, First };

// Takes time and memory in proportion to the type's size.
Padding padding_of(const Tree& tree, const Type& type, UnionMembers members);

}  // namespace clhunt::syntax
