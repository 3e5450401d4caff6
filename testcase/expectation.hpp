// What a buffer or image may hold after the launch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "testcase/numeric_type.hpp"

namespace clhunt {

// The values that one lane may have.
struct Allowed {
  enum class Kind : uint8_t {
    Range,       // low to high in order_key's order; one exact value where they are equal
    RangeOrNan,  // that, or any NaN
    Nan,         // any NaN
    Anything,    // not compared
  };
  Kind kind = Kind::Anything;
  uint64_t low = 0;
  uint64_t high = 0;

  static constexpr Allowed exactly(uint64_t bits) { return {Kind::Range, bits, bits}; }
  constexpr bool is_exact() const { return kind == Kind::Range && low == high; }
  bool operator==(const Allowed&) const = default;
};

inline bool admits(const Allowed& allowed, Scalar scalar, uint64_t bits) {
  using enum Allowed::Kind;
  if (allowed.kind == Anything) return true;
  if (allowed.kind != Range && is_nan(scalar, bits)) return true;
  const uint64_t key = order_key(scalar, bits);
  return allowed.kind != Nan && order_key(scalar, allowed.low) <= key &&
         key <= order_key(scalar, allowed.high);
}

// Consecutive lanes of a buffer.
struct Window {
  size_t first = 0;
  std::vector<Allowed> lanes;
  bool operator==(const Window&) const = default;
};

// Lanes have the type of the argument called `name`; a short list repeats.
struct Expectation {
  std::string name;
  std::vector<Allowed> lanes;
  // For a buffer too large to list: the known parts, in order. `lanes` then allows anything.
  std::vector<Window> windows;

  const Allowed& lane(size_t index) const {
    const auto next = std::ranges::upper_bound(windows, index, {}, &Window::first);
    if (next != windows.begin() && index - next[-1].first < next[-1].lanes.size()) {
      return next[-1].lanes[index - next[-1].first];
    }
    return lanes[index % lanes.size()];
  }
  bool operator==(const Expectation&) const = default;
};

}  // namespace clhunt
