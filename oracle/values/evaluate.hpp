// Lifts a function of numbers to lanes: tries it on every value that the operands may have, after
// flushing, and gathers the results.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "oracle/values/float_set.hpp"

namespace clhunt::oracle {

// `type` is floating, or an integer of at most 32 bits.
struct Operand {
  Scalar type;
  Lane lane;
};

using Point = std::array<double, 3>;

// How much of a range must be tried.
enum class Slope : uint8_t {
  Irregular,  // every value; a wide range gives an Unknown lane
  Monotonic,  // its ends and zeros: either side of zero the function only rises or only falls
  Limiting,   // likewise, and its other operands bound the result even if one is open
  Bounded,    // as Monotonic, but a NaN marks the end of the domain and hides the extreme value
};

// `at_range_end` is set where the point stands for its neighbours too.
using PointFunction = std::function<FloatSet(const Point& point, bool at_range_end)>;

// The results at the end of a range, widened to hold those of the points next to it, which need not
// be special cases and may lie where results are spaced twice as far apart.
FloatSet with_neighbours(Scalar type, const FloatSet& results, double ulps,
                         const FloatRules& rules);

// Takes one to three operands.
Lane evaluate(Scalar result, std::span<const Operand> operands, Slope slope,
              const PointFunction& function, const Context& context);

}  // namespace clhunt::oracle
