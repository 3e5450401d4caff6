#include "oracle/values/lane.hpp"

#include <algorithm>

#include "oracle/values/float_set.hpp"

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
  }
  return "a value that is not known";
}

Lane either(Scalar type, const Lane& a, const Lane& b, int line) {
  if (a == b) return a;
  if (a.is_opaque() || b.is_opaque()) return worse(a, b);
  const auto fits = [&](const Lane& lane) { return lane.is_exact() || lane.measure == type; };
  if (!fits(a) || !fits(b)) return Lane::unknown(Cause::InexactOperand, line);
  if (is_floating(type)) {
    const FloatSet set = float_set(type, a)->add(*float_set(type, b));
    if (!set.has_numbers()) return Lane::nan(type);
    return Lane::range(type, encode_float(type, set.low), encode_float(type, set.high), set.nan);
  }
  const auto last = [](const Lane& lane) { return lane.is_exact() ? lane.bits : lane.high; };
  const auto key = [&](uint64_t bits) { return order_key(type, bits); };
  return Lane::range(type, std::ranges::min(a.bits, b.bits, {}, key),
                     std::ranges::max(last(a), last(b), {}, key));
}

}  // namespace clhunt::oracle
