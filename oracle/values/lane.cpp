#include "oracle/values/lane.hpp"

#include <algorithm>

#include "oracle/values/float_set.hpp"
#include "oracle/values/integer_bounds.hpp"
#include "oracle/values/regrouping.hpp"

namespace clhunt::oracle {

std::string_view describe(Cause cause) {
  switch (cause) {
    case Cause::None: break;
    case Cause::NeverWritten: return "an uninitialised value";
    case Cause::DivisionByZero: return "the result of an integer division by zero";
    case Cause::DivisionOverflow: return "the result of dividing the most negative integer by -1";
    case Cause::ConversionOutOfRange: return "the result of an out-of-range conversion";
    case Cause::OutsideDomain: return "the result of a built-in called outside its domain";
    case Cause::NotFinite: return "an infinity or NaN under -cl-finite-math-only";
    case Cause::FourthLane: return "the fourth lane of a 3-element vector";
    case Cause::Padding: return "padding";
    case Cause::ImageAccess: return "the result of an invalid image read";
    case Cause::InexactOperand: return "a value that depends on floating-point rounding";
    case Cause::NoAccuracyBound: return "the result of a built-in that has no accuracy bound";
    case Cause::UnsafeMath: return "a value that unsafe math optimisations may change";
    case Cause::ImplementationDefined: return "an implementation-defined value";
    case Cause::Scheduling: return "a value that depends on the order of work-items";
    case Cause::SubGroupSize: return "a value that depends on the device's sub-groups";
    case Cause::NotGiven: return "a value that the case does not give";
    case Cause::EarlierFault: return "the result of an undefined operation";
    case Cause::PerhapsIndeterminate: return "a value that one side of an open branch leaves unset";
  }
  return "a value that is not known";
}

Lane either(Scalar type, const Lane& a, const Lane& b, int line) {
  if (a == b) return a;
  if (a.is_opaque() || b.is_opaque()) return worse(a, b);
  if (is_integer(type)) {
    const Bounds x = bounds_of(type, a);
    const Bounds y = bounds_of(type, b);
    return within(type, {std::min(x.low, y.low), std::max(x.high, y.high)}, a.is_open() ? a : b,
                  line);
  }
  std::optional<FloatSet> set = float_set(type, a);
  const std::optional<FloatSet> other = float_set(type, b);
  if (!set || !other) return Lane::unknown(Cause::InexactOperand, line);
  if (!set->add(*other).has_numbers()) return Lane::nan(type);
  const Lane hull =
      Lane::range(type, encode_float(type, set->low), encode_float(type, set->high), set->nan);
  return open_like(a, open_like(b, with_terms_of(a, type, with_terms_of(b, type, hull))));
}

}  // namespace clhunt::oracle
