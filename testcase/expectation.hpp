// What a buffer or image may hold after the launch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "testcase/argument.hpp"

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

// The floats within `ulps` steps of this one, or any NaN for a NaN. An integer stands for itself.
Allowed allowed_near(Scalar scalar, uint64_t bits, uint32_t ulps);

// Lanes have the type of the argument called `name`; a short list repeats.
struct Expectation {
  std::string name;
  std::vector<Allowed> lanes;
  // For a buffer too large to list, `lanes` allows anything, and these say more. A lane is in one
  // of the windows, which are in order, or else is allowed_near its lane of `contents`.
  std::vector<Window> windows;
  std::optional<Elements> contents;
  uint32_t ulps = 0;
  bool is_derived = false;  // by the oracle, so a saved case may leave it out; never stored

  bool is_listed() const { return windows.empty() && !contents; }
  Allowed lane(size_t index) const {
    const auto next = std::ranges::upper_bound(windows, index, {}, &Window::first);
    if (next != windows.begin() && index - next[-1].first < next[-1].lanes.size()) {
      return next[-1].lanes[index - next[-1].first];
    }
    if (contents) return allowed_near(contents->type.scalar, contents->lane(index), ulps);
    return lanes[index < lanes.size() ? index : index % lanes.size()];
  }
  bool operator==(const Expectation& other) const {
    return name == other.name && lanes == other.lanes && windows == other.windows &&
           contents == other.contents && ulps == other.ulps;
  }
};

}  // namespace clhunt
