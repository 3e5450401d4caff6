#include "testcase/expectation.hpp"

#include <limits>

namespace clhunt {

Allowed allowed_near(Scalar scalar, uint64_t bits, uint32_t ulps) {
  if (is_nan(scalar, bits)) return {Allowed::Kind::Nan};
  if (ulps == 0 || is_integer(scalar)) return Allowed::exactly(bits);
  const uint64_t infinity = encode_float(scalar, std::numeric_limits<double>::infinity());
  const uint64_t key = order_key(scalar, bits);
  const uint64_t below = key - order_key(scalar, infinity | sign_bit(scalar));
  const uint64_t above = order_key(scalar, infinity) - key;
  return {Allowed::Kind::Range, from_order_key(scalar, key - std::min<uint64_t>(ulps, below)),
          from_order_key(scalar, key + std::min<uint64_t>(ulps, above))};
}

}  // namespace clhunt
