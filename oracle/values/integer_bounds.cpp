#include "oracle/values/integer_bounds.hpp"

#include <algorithm>
#include <bit>
#include <optional>

namespace clhunt::oracle {
namespace {

// The products of such numbers fit a Wide.
constexpr Bounds kFactors = {-(Wide{1} << 63), Wide{1} << 63};

Wide number_of(Scalar type, uint64_t bits) {
  return is_signed_integer(type) ? Wide{sign_extend(type, bits)} : Wide{bits};
}

template <typename Operation>
Bounds at_corners(const Bounds& a, const Bounds& b, const Operation& operation) {
  const auto [least, most] = std::minmax({operation(a.low, b.low), operation(a.low, b.high),
                                          operation(a.high, b.low), operation(a.high, b.high)});
  return {least, most};
}

std::optional<Bounds> bitwise_bounds(BinaryOp op, const Bounds& a, const Bounds& b) {
  if (a.low >= 0 && b.low >= 0) {
    if (op == BinaryOp::And) return Bounds{0, std::min(a.high, b.high)};
    return Bounds{0, (Wide{1} << std::bit_width(static_cast<uint64_t>(a.high | b.high))) - 1};
  }
  if (op != BinaryOp::And || (a.low < 0 && b.low < 0)) return std::nullopt;
  return Bounds{0, a.low >= 0 ? a.high : b.high};
}

std::optional<Bounds> shifted_bounds(BinaryOp op, Scalar type, const Bounds& a, const Lane& count) {
  if (!count.is_exact()) return std::nullopt;
  const auto places = static_cast<int>(count.bits & (bit_width(type) - 1));
  if (op == BinaryOp::ShiftRight) return Bounds{a.low >> places, a.high >> places};
  return Bounds{a.low * (Wide{1} << places), a.high * (Wide{1} << places)};
}

std::optional<Bounds> result_bounds(BinaryOp op, const Bounds& a, const Bounds& b) {
  switch (op) {
    case BinaryOp::Add: return Bounds{a.low + b.low, a.high + b.high};
    case BinaryOp::Subtract: return Bounds{a.low - b.high, a.high - b.low};
    case BinaryOp::Multiply:
      if (!kFactors.contains(a) || !kFactors.contains(b)) return std::nullopt;
      return at_corners(a, b, std::multiplies());
    case BinaryOp::Divide:
      return b.low > 0 ? std::optional(at_corners(a, b, std::divides())) : std::nullopt;
    case BinaryOp::Remainder:
      if (b.low <= 0) return std::nullopt;
      return Bounds{std::clamp<Wide>(a.low, 1 - b.high, 0),
                    std::clamp<Wide>(a.high, 0, b.high - 1)};
    default: return bitwise_bounds(op, a, b);
  }
}

}  // namespace

Bounds bounds_of(Scalar type) {
  return {number_of(type, from_order_key(type, 0)),
          number_of(type, from_order_key(type, bit_mask(type)))};
}

Bounds bounds_of(Scalar type, const Lane& lane) {
  if (lane.is_exact()) return {number_of(type, lane.bits), number_of(type, lane.bits)};
  // A change of sign costs no instruction, so the measure may be the type of the other sign.
  const bool same_numbers =
      lane.measure == type ||
      (is_integer(lane.measure) && byte_size(lane.measure) == byte_size(type) &&
       ((lane.bits | lane.high) & sign_bit(type)) == 0);
  if (lane.kind != Lane::Kind::Range || !same_numbers) return bounds_of(type);
  return {number_of(type, lane.bits), number_of(type, lane.high)};
}

Lane within(Scalar type, const Bounds& bounds, const Lane& origin, int line) {
  const Bounds all = bounds_of(type);
  if (origin.is_indeterminate() || origin.cause == Cause::PerhapsIndeterminate ||
      !all.contains(bounds) || bounds == all) {
    return opaque(origin, line);
  }
  return open_like(origin, Lane::range(type, static_cast<uint64_t>(bounds.low) & bit_mask(type),
                                       static_cast<uint64_t>(bounds.high) & bit_mask(type)));
}

Lane bounded_binary(BinaryOp op, Scalar type, const Lane& a, const Lane& b, int line) {
  const Lane& origin = a.kind == b.kind && b.is_open() ? b : worse(a, b);
  const std::optional<Bounds> bounds =
      op >= BinaryOp::ShiftLeft ? shifted_bounds(op, type, bounds_of(type, a), b)
                                : result_bounds(op, bounds_of(type, a), bounds_of(type, b));
  return bounds ? within(type, *bounds, origin, line) : opaque(origin, line);
}

Lane narrowed(Comparison op, Scalar type, const Lane& a, const Lane& b, int line) {
  using enum Comparison;
  // The register may also be a float that as_int has only renamed.
  if (is_floating(type) || a.is_exact() || (!a.is_opaque() && is_floating(a.measure))) return a;
  Bounds own = bounds_of(type, a);
  const Bounds other = bounds_of(type, b);
  if (op == Less || op == LessEqual || op == Equal) {
    own.high = std::min(own.high, other.high - (op == Less ? 1 : 0));
  }
  if (op == Greater || op == GreaterEqual || op == Equal) {
    own.low = std::max(own.low, other.low + (op == Greater ? 1 : 0));
  }
  if (op == NotEqual && other.low == other.high) {
    own = {own.low + (own.low == other.low ? 1 : 0), own.high - (own.high == other.low ? 1 : 0)};
  }
  return own.low > own.high || own == bounds_of(type, a) ? a : within(type, own, a, line);
}

}  // namespace clhunt::oracle
