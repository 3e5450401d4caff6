// What an operation needs besides its operands, and how it reports undefined behaviour.
#pragma once

#include <stdexcept>
#include <string_view>

#include "oracle/values/lane.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::oracle {

// The freedom that a device and the build options leave to floating-point results.
struct FloatRules {
  bool float_may_flush = true;  // denormal operands and results may become zero
  bool half_may_flush = true;
  bool double_may_flush = false;
  bool half_may_truncate = true;  // half's default rounding may be towards zero
  bool rounded_divide_sqrt = false;
  bool mad_enable = false;
  bool no_signed_zeros = false;
  bool finite_only = false;
  bool unsafe = false;  // arithmetic may be regrouped, and built-ins have the relaxed bounds
  // Before OpenCL C 2.0 the specification bounds nothing under unsafe math, and drivers use their
  // native_* functions. They are held to the accuracy of the half_* ones.
  double native_ulps = 0;
  bool is_embedded = false;
  bool lacks_infinity = false;  // and NaN: they are open, through no fault of the kernel
  bool nan_saturates_to_zero = false;

  constexpr bool may_flush(Scalar type) const {
    if (type == Scalar::Float) return float_may_flush;
    return type == Scalar::Half ? half_may_flush : double_may_flush;
  }
};

FloatRules float_rules(const Capabilities& device, std::string_view build_options,
                       int language_version = 120);

struct Context {
  FloatRules rules;
  int line = 0;  // copied into the unknown and unspecified lanes that the operation makes
};

// Thrown by an operation whose behaviour is undefined whether or not its result is used. The
// message names the operation and its operands; the caller adds the line and the work-item.
// Nothing else is thrown for a well-typed operation: "cannot tell" is an Unknown lane.
class UndefinedOperation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace clhunt::oracle
