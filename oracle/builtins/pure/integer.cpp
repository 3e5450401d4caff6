// The specification's "Integer Functions".
#include <bit>

#include "oracle/builtins/pure/definition.hpp"

namespace clhunt::oracle {
namespace {

uint64_t bits_of_x(const IntegerCall& c) { return static_cast<uint64_t>(c.x) & bit_mask(c.type); }

Wide saturate_to(Scalar type, Wide value) {
  const Wide least = is_unsigned(type) ? 0 : -Wide{sign_bit(type)};
  return std::clamp(value, least, least + bit_mask(type));
}

Wide high_product(const IntegerCall& c) {
  if (c.type != Scalar::ULong) return c.x * c.y >> bit_width(c.type);
  using UnsignedWide = unsigned __int128;
  return static_cast<Wide>(static_cast<UnsignedWide>(c.x) * static_cast<UnsignedWide>(c.y) >> 64);
}

Wide saturated_mad(const IntegerCall& c) {
  if (c.type == Scalar::ULong && high_product(c) != 0) return bit_mask(c.type);
  return saturate_to(c.type, c.x * c.y + c.z);
}

Wide rotate_left(const IntegerCall& c) {
  const int width = bit_width(c.type);
  const auto count = static_cast<int>(c.y & (width - 1));
  const Wide bits = bits_of_x(c);
  return bits << count | bits >> (width - count);
}

Wide leading_zeros(const IntegerCall& c) {
  return std::countl_zero(bits_of_x(c)) - (64 - bit_width(c.type));
}

Wide trailing_zeros(const IntegerCall& c) {
  return std::min(std::countr_zero(bits_of_x(c)), bit_width(c.type));
}

}  // namespace

std::vector<Definition> integer_definitions() {
  using enum Slot;
  using enum Scalar;
  using enum Slope;
  using C = const IntegerCall&;
  const std::vector<Scalar> all = integer_types();
  const OverloadSet one = {all, {{Gen, {Gen}}}};
  const OverloadSet two = {all, {{Gen, {Gen, Gen}}}};
  const OverloadSet three = {all, {{Gen, {Gen, Gen, Gen}}}};
  const OverloadSet limited = {all, {{Gen, {Gen, Gen}}, {Gen, {Gen, Element}}}};
  const OverloadSet bounded = {all, {{Gen, {Gen, Gen, Gen}}, {Gen, {Gen, Element, Element}}}};
  return {
      {"abs", {all, {{Unsigned, {Gen}}}}, [](C c) { return c.x < 0 ? -c.x : c.x; }},
      {"abs_diff",
       {all, {{Unsigned, {Gen, Gen}}}},
       [](C c) { return c.x < c.y ? c.y - c.x : c.x - c.y; }},
      {"add_sat", two, [](C c) { return saturate_to(c.type, c.x + c.y); }, {}, Monotonic},
      {"sub_sat", two, [](C c) { return saturate_to(c.type, c.x - c.y); }, {}, Monotonic},
      {"mad_sat", three, saturated_mad},
      {"hadd", two, [](C c) { return (c.x + c.y) >> 1; }},
      {"rhadd", two, [](C c) { return (c.x + c.y + 1) >> 1; }},
      {"min", limited, [](C c) { return std::min(c.x, c.y); }, {}, Monotonic},
      {"max", limited, [](C c) { return std::max(c.x, c.y); }, {}, Monotonic},
      {.name = "clamp",
       .overload_set = bounded,
       .meaning = [](C c) { return std::clamp(c.x, c.y, c.z); },
       .slope = Monotonic,
       .domain = Domain::OrderedBounds},
      {"clz", one, leading_zeros},
      {.name = "ctz",
       .overload_set = one,
       .meaning = trailing_zeros,
       .requirement = feature::kOpenClC20},
      {.name = "popcount",
       .overload_set = one,
       .meaning = [](C c) { return Wide{std::popcount(bits_of_x(c))}; },
       .requirement = feature::kOpenClC12},
      {"mul_hi", two, high_product},
      {.name = "mad_hi",
       .overload_set = three,
       .meaning = [](C c) { return high_product(c) + c.z; },
       .domain = Domain::NoSignedOverflow},
      {"rotate", two, rotate_left},
      {"upsample",
       {{Char, UChar, Short, UShort, Int, UInt}, {{Wider, {Gen, Unsigned}}}},
       [](C c) { return c.x << bit_width(c.type) | c.y; }},
      {.name = "mul24",
       .overload_set = {{Int, UInt}, two.forms},
       .meaning = [](C c) { return c.x * c.y; },
       .slope = Monotonic,
       .domain = Domain::Factors24},
      {.name = "mad24",
       .overload_set = {{Int, UInt}, three.forms},
       .meaning = [](C c) { return c.x * c.y + c.z; },
       .slope = Monotonic,
       .domain = Domain::Factors24},
  };
}

}  // namespace clhunt::oracle
