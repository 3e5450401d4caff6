#include "oracle/values/convert.hpp"

#include <gtest/gtest.h>

#include "tests/oracle/values/lane_text.hpp"

namespace clhunt::oracle {
namespace {

TEST(Convert, RoundsAndSaturates) {
  const std::array<const char*, 3> rows[] = {
      {"convert_uchar2", "int2 257 -1", "uchar2 1 255"},
      {"convert_uchar2_sat", "int2 257 -1", "uchar2 255 0"},
      {"convert_long_sat", "ulong 18446744073709551615", "long 9223372036854775807"},
      {"convert_int3", "float3 -1.9 0x1p31 nan", "int3 -1 unspecified unspecified"},
      {"convert_int3_sat", "float3 -inf 0x1p31 nan", "int3 -2147483648 2147483647 unknown"},
      {"convert_int2_rte", "float2 2.5 3.5", "int2 2 4"},
      {"convert_int2_rtp", "float2 -2.5 2.1", "int2 -2 3"},
      {"convert_uint2_rtn", "float2 -0.5 2.9", "uint2 unspecified 2"},
      {"convert_int2", "float2 2.25..2.75 1.5..2.5", "int2 2 1..2"},
      {"convert_char", "float 127..129", "char unknown"},
      {"convert_float", "int 16777219", "float 16777220"},
      {"convert_float_rtz", "int 16777219", "float 16777218"},
      {"convert_float_rtp", "long 4611686018427387905", "float 0x1.000002p62"},
      {"convert_double_rtn", "ulong 18446744073709551615", "double 0x1.fffffffffffffp63"},
      {"convert_float2_rtz", "double2 1e300 -1e-300", "float2 0x1.fffffep127 -0"},
      {"convert_half2", "int2 65519 65520", "half2 65504 inf"},
      {"convert_double", "float uninitialised", "double uninitialised"},
  };
  for (const auto& [function, argument, expected] : rows) {
    const Conversion conversion = parse_conversion(function).value();
    EXPECT_EQ(function, "convert_" + name_of(conversion.target) + suffix_of(conversion.mode));
    EXPECT_EQ(
        show(convert(parse_value(argument), conversion.target.scalar, conversion.mode, kIeee)),
        canonical(expected))
        << function << " of " << argument;
  }
}

TEST(Convert, RejectsOtherNames) {
  for (const char* name :
       {"convert_", "convert_int5", "convert_float_sat", "convert_int_rte_sat"}) {
    EXPECT_FALSE(parse_conversion(name)) << name;
  }
}

TEST(Convert, FollowsTheDeviceForDenormalsAndHalf) {
  EXPECT_EQ(show(convert(parse_value("float 0x1p-140"), Scalar::Int, {Rounding::Up}, kFlushing)),
            "int 0..1");
  EXPECT_EQ(show(convert(parse_value("int 2051"), Scalar::Half, {}, kFlushing)),
            canonical("half 2050..2052"));
}

TEST(Convert, HalfLoadsAndStoresKeepDenormals) {
  const Lane tiny = parse_lane(Scalar::Float, "0x1.8p-24");
  EXPECT_EQ(store_half(Scalar::Float, tiny, Rounding::Default, kFlushing), Lane::exact(2));
  EXPECT_EQ(store_half(Scalar::Float, tiny, Rounding::TowardZero, kFlushing), Lane::exact(1));
  EXPECT_EQ(load_half(Lane::exact(1), kFlushing), parse_lane(Scalar::Float, "0x1p-24"));
}

TEST(Reinterpret, KeepsBitsOnlyBetweenLanesThatMatch) {
  const std::array<const char*, 2> rows[] = {
      {"float 1", "uint 0x3f800000"},
      {"int4 1 2 3 4", "uint3 1 2 3"},
      {"ushort2 1 2", "uint unknown"},
      {"int3 1 2 3", "int4 unknown unknown unknown unknown"},
  };
  for (const auto& [from, to] : rows) {
    EXPECT_EQ(show(reinterpret(parse_value(from), parse_value(to).type(), kIeee)), canonical(to));
  }
}

TEST(Reinterpret, KeepsARangeThereAndBack) {
  const Value value = parse_value("float2 -0..0 nan");
  const Value bits = reinterpret(value, {Scalar::UInt, 2}, kIeee);
  EXPECT_EQ(reinterpret(bits, value.type(), kIeee), value);
  EXPECT_EQ(show(convert(bits, Scalar::Long, {}, kIeee)), "long2 0..4294967295 0..4294967295");
}

}  // namespace
}  // namespace clhunt::oracle
