#include "oracle/values/context.hpp"

namespace clhunt::oracle {

FloatRules float_rules(const Capabilities& device, std::string_view build_options,
                       int language_version) {
  const auto given = [&](std::string_view option) {
    return build_options.find(option) != std::string_view::npos;
  };
  const bool relaxed = given("-cl-fast-relaxed-math");
  const bool unsafe = relaxed || given("-cl-unsafe-math-optimizations");
  const bool flush = unsafe || given("-cl-denorms-are-zero");
  const bool is_embedded = !device.has(feature::kFullProfile);
  const bool lacks_infinity = is_embedded && !device.has(feature::kFloatInfNan);
  return {
      .float_may_flush = flush || !device.has(feature::kFloatDenormals),
      .half_may_flush = flush || !device.has(feature::kHalfDenormals),
      .double_may_flush = flush,
      .half_may_truncate = !device.has(feature::kHalfRoundsToNearest),
      .rounded_divide_sqrt = given("-cl-fp32-correctly-rounded-divide-sqrt"),
      .mad_enable = unsafe || given("-cl-mad-enable"),
      .no_signed_zeros = unsafe || given("-cl-no-signed-zeros"),
      .finite_only = relaxed || given("-cl-finite-math-only") || lacks_infinity,
      // The relaxed bounds also cover the embedded profile's rounding and accuracy.
      .unsafe = unsafe || is_embedded,
      .native_ulps = unsafe && language_version < 200 ? 8192.0 : 0,
      .is_embedded = is_embedded,
      .lacks_infinity = lacks_infinity,
      .nan_saturates_to_zero = language_version >= 310,
  };
}

}  // namespace clhunt::oracle
