// Casts, convert_*, as_*, and the conversions inside vload_half and vstore_half.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "oracle/values/context.hpp"
#include "oracle/values/value.hpp"

namespace clhunt::oracle {

// Default is towards zero for an integer target and the type's own mode for a floating one.
enum class Rounding : uint8_t { Default, NearestEven, TowardZero, Up, Down };

struct ConversionMode {
  Rounding rounding = Rounding::Default;
  bool saturate = false;
  bool operator==(const ConversionMode&) const = default;
};

// "_sat_rte" and the like; empty for the default mode.
std::string suffix_of(ConversionMode mode);
std::optional<ConversionMode> parse_conversion_suffix(std::string_view suffix);

struct Conversion {
  NumericType target;
  ConversionMode mode;
};
// Reads a name such as convert_int4_sat_rte.
std::optional<Conversion> parse_conversion(std::string_view function);

// Integers wrap unless saturated. A floating value outside an integer target's range gives an
// Unspecified lane unless saturated.
Lane convert(Scalar from, Scalar to, const Lane& lane, ConversionMode mode, const Context& context);
Value convert(const Value& value, Scalar to, ConversionMode mode, const Context& context);

// An implicit conversion or a C cast.
inline Lane cast(Scalar from, Scalar to, const Lane& lane, const Context& context) {
  if (is_integer(from) && is_integer(to) && lane.is_exact()) {
    const auto wide =
        is_unsigned(from) ? lane.bits : static_cast<uint64_t>(sign_extend(from, lane.bits));
    return Lane::exact(wide & bit_mask(to));
  }
  return convert(from, to, lane, {}, context);
}

// vload_half gives a float. vstore_half takes a float or double. Only the embedded profile may
// flush half denormals here.
Lane load_half(const Lane& half, const Context& context);
Lane store_half(Scalar from, const Lane& lane, Rounding rounding, const Context& context);

// as_type between types of equal size. Other lane counts than equal ones, or 4 to 3, give an
// implementation-defined result.
Value reinterpret(const Value& value, NumericType to, const Context& context);

// For memory. A lane that is stored and loaded whole needs no change, even between types. Where
// an access cuts across inexact lanes, take them apart into uchar lanes and join those.
Lane byte_of(const Lane& lane, size_t index, int line);
Lane join_bytes(std::span<const Lane> bytes, int line);

}  // namespace clhunt::oracle
