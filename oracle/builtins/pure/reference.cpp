#include "oracle/builtins/pure/reference.hpp"

#include <cmath>

namespace clhunt::oracle {
namespace {

// Every end of an error bound fits these digits, so rounding a reference to them never moves it
// past one.
constexpr mpfr_prec_t kReferenceDigits = 64;

// Far outside double's range, and well inside a Real's.
constexpr Real kHugeReference = 0x1p2000L;

class BigFloat {
 public:
  explicit BigFloat(double value) {
    mpfr_init2(number_, kReferenceDigits);
    mpfr_set_d(number_, value, MPFR_RNDN);
  }
  BigFloat(const BigFloat&) = delete;
  BigFloat& operator=(const BigFloat&) = delete;
  ~BigFloat() { mpfr_clear(number_); }

  mpfr_ptr get() { return number_; }

 private:
  mpfr_t number_;
};

bool is_zero_or_not_finite(double value) { return value == 0 || !std::isfinite(value); }

FloatSet around(const RealCall& call, mpfr_srcptr reference, bool exact, bool special_argument) {
  if (mpfr_nan_p(reference)) return FloatSet::of(kNan);
  if (exact && (special_argument || !mpfr_regular_p(reference))) {
    return FloatSet::of(mpfr_get_d(reference, MPFR_RNDN));
  }
  if (call.ulps == kUnbounded) return FloatSet::anything();
  const Real value = std::clamp(mpfr_get_ld(reference, MPFR_RNDN), -kHugeReference, kHugeReference);
  return within_ulps(call.type, value, value, call.ulps, call.rules);
}

}  // namespace

FloatSet approximate(const RealCall& call, UnaryReference function, Prescribed prescribed) {
  BigFloat number(call.x);
  const bool exact = function(number.get(), number.get(), MPFR_RNDN) == 0;
  if (call.x == 0 && prescribed == Prescribed::AtInfinities) {
    return around(call, number.get(), false, false);
  }
  return around(call, number.get(), exact, is_zero_or_not_finite(call.x));
}

FloatSet approximate(const RealCall& call, BinaryReference function) {
  BigFloat number(call.x);
  BigFloat other(call.y);
  const bool exact = function(number.get(), number.get(), other.get(), MPFR_RNDN) == 0;
  return around(call, number.get(), exact,
                is_zero_or_not_finite(call.x) || is_zero_or_not_finite(call.y));
}

}  // namespace clhunt::oracle
