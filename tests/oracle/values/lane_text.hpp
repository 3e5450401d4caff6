// Lanes as short text, so that tests can be tables: "3", "0x1p-3", "-0..0", "1..2|nan", "nan",
// "unknown", "unspecified". A value is its type and lanes: "int2 1 2".
#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <string>

#include "oracle/values/real.hpp"

namespace clhunt::oracle {

// IEEE 754 with denormals, as CPU devices have it.
inline constexpr Context kIeee = {
    .rules = {.float_may_flush = false, .half_may_flush = false, .half_may_truncate = false}};
inline constexpr Context kFlushing = {};

inline uint64_t parse_bits(Scalar type, const std::string& text) {
  return encode(type, std::strtold(text.c_str(), nullptr));
}

inline Lane parse_lane(Scalar type, const std::string& text) {
  if (text == "unknown") return Lane::unknown(Cause::InexactOperand, 0);
  if (text == "unspecified") return Lane::unspecified(Cause::OutsideDomain, 0);
  if (text == "uninitialised") return Lane::uninitialised(0);
  if (text == "nan") return Lane::nan(type);
  const size_t dots = text.find("..");
  const uint64_t low = parse_bits(type, text.substr(0, dots));
  const uint64_t high = dots == std::string::npos ? low : parse_bits(type, text.substr(dots + 2));
  return Lane::range(type, low, high, text.ends_with("|nan"));
}

inline Value parse_value(const std::string& text) {
  size_t end = text.find(' ');
  Value value(parse_numeric_type(text.substr(0, end)).value());
  for (Lane& lane : value.lanes()) {
    const size_t start = end + 1;
    end = text.find(' ', start);
    lane = parse_lane(value.scalar(), text.substr(start, end - start));
  }
  return value;
}

inline std::string show_bits(Scalar type, uint64_t bits) {
  if (is_floating(type)) return fmt::format("{:a}", decode_float(type, bits));
  return is_unsigned(type) ? std::to_string(bits) : std::to_string(sign_extend(type, bits));
}

inline std::string show(Scalar type, const Lane& lane) {
  switch (lane.kind) {
    case Lane::Kind::Exact: return show_bits(type, lane.bits);
    case Lane::Kind::Nan: return "nan";
    case Lane::Kind::Unknown: return "unknown";
    case Lane::Kind::Unspecified: return "unspecified";
    case Lane::Kind::Uninitialised: return "uninitialised";
    default:
      return show_bits(type, lane.bits) + ".." + show_bits(type, lane.high) +
             (lane.kind == Lane::Kind::RangeOrNan ? "|nan" : "");
  }
}

inline std::string show(const Value& value) {
  std::string text = name_of(value.type());
  for (const Lane& lane : value.lanes()) text += " " + show(value.scalar(), lane);
  return text;
}

// `text` as show() would spell it.
inline std::string canonical(const std::string& text) { return show(parse_value(text)); }

}  // namespace clhunt::oracle
