// Random draws that are the same with every compiler and standard library.
//
// C++ leaves the order of a call's arguments and of an operator's operands open, so at most one of
// them may draw. Name the others first, or put them in a braced list, which is ordered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

namespace clhunt::generator {

class Random {
 public:
  explicit Random(uint64_t seed);

  uint64_t bits();
  // From 0 to count - 1.
  int below(int count) { return static_cast<int>(bits() % static_cast<uint64_t>(count)); }
  // Both ends included.
  int between(int low, int high) { return low + below(high - low + 1); }
  bool chance(int percent) { return below(100) < percent; }
  // An index, as likely as its weight. At least one weight is positive.
  size_t weighted(std::span<const int> weights);

  template <typename Items>
  auto pick(const Items& items) {
    return items[bits() % items.size()];
  }
  template <typename Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[bits() % items.size()];
  }
  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[bits() % left]);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace clhunt::generator
