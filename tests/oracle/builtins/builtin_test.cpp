#include "oracle/builtins/pure/builtin.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "oracle/values/allowed.hpp"
#include "tests/oracle/values/lane_text.hpp"

namespace clhunt::oracle {
namespace {

struct CallRow {
  const char* name;
  std::vector<const char*> arguments;
  const char* expected;
  const char* second = nullptr;
};

CallResult call_row(const CallRow& row, const Context& context) {
  std::vector<Value> arguments;
  arguments.reserve(row.arguments.size());
  for (const char* text : row.arguments) arguments.push_back(parse_value(text));
  return call(*find_builtin(row.name, arguments[0].scalar()), arguments, context);
}

void expect_calls(std::initializer_list<CallRow> rows, const Context& context = kIeee) {
  for (const CallRow& row : rows) {
    const CallResult result = call_row(row, context);
    EXPECT_EQ(show(result.value), canonical(row.expected)) << row.name << " " << row.arguments[0];
    EXPECT_EQ(result.second ? show(*result.second) : "", row.second ? canonical(row.second) : "")
        << row.name;
  }
}

TEST(Builtins, Integer) {
  expect_calls({
      {"abs", {"int -2147483648"}, "uint 2147483648"},
      {"abs_diff", {"char -128", "char 127"}, "uchar 255"},
      {"add_sat", {"char2 100 -100", "char2 100 -100"}, "char2 127 -128"},
      {"sub_sat", {"ulong 1", "ulong 2"}, "ulong 0"},
      {"mad_sat", {"int 65536", "int 65536", "int 5"}, "int 2147483647"},
      {"mad_sat", {"long 0x1p62", "long 2", "long -5"}, "long 9223372036854775803"},
      {"mad_sat",
       {"ulong 0xffffffffffffffff", "ulong 0x1p63", "ulong 1"},
       "ulong 0xffffffffffffffff"},
      {"hadd", {"int -1", "int -2"}, "int -2"},
      {"rhadd", {"uchar 255", "uchar 254"}, "uchar 255"},
      {"min", {"short2 1 -5", "short 0"}, "short2 0 -5"},
      {"max", {"uint 1", "uint 0x80000000"}, "uint 0x80000000"},
      {"clamp", {"int2 9 9", "int2 1 3", "int2 2 2"}, "int2 2 unspecified"},
      {"clz", {"char3 0 -1 1"}, "char3 8 0 7"},
      {"ctz", {"short2 0 8"}, "short2 16 3"},
      {"popcount", {"char -1"}, "char 8"},
      {"mul_hi",
       {"ulong 0xffffffffffffffff", "ulong 0xffffffffffffffff"},
       "ulong 0xfffffffffffffffe"},
      {"mul_hi", {"long -1", "long 1"}, "long -1"},
      {"mad_hi", {"char2 64 64", "char2 64 64", "char2 1 127"}, "char2 17 unknown"},
      {"rotate", {"char2 -127 1", "char2 9 -1"}, "char2 3 -128"},
      {"rotate", {"ulong2 0x1p63 5", "ulong2 1 64"}, "ulong2 1 5"},
      {"upsample", {"char -1", "uchar 2"}, "short -254"},
      {"mul24", {"int2 -8388608 8388608", "int2 2 2"}, "int2 -16777216 unspecified"},
      {"mad24", {"uint 0xffffff", "uint 0x1000", "uint 1"}, "uint 0xfffff001"},
  });
}

TEST(Builtins, ExactMath) {
  expect_calls({
      {"ceil", {"float2 -0.5 1.1..1.9"}, "float2 -0 2"},
      {"rint", {"float3 2.5 2.9..3.1 -0.1..0.1"}, "float3 2 3 -0..0"},
      {"round", {"double2 2.5 -0.25"}, "double2 3 -0"},
      {"fabs", {"float -3..2"}, "float 0..3"},
      {"copysign", {"float2 1 1", "float2 -0 nan"}, "float2 -1 -1..1"},
      {"fdim", {"float3 3 inf 1", "float3 1 inf nan"}, "float3 2 0 nan"},
      {"fma", {"float 0x1.000002p0", "float 0x1.000002p0", "float -0x1.000004p0"}, "float 0x1p-46"},
      {"mad", {"float 2", "float 3", "float 4"}, "float 10"},
      {"mad", {"double 2", "double 3", "double 4"}, "double unknown"},
      {"fmax", {"float3 nan -0 -1", "float 0"}, "float3 0 -0..0 0"},
      {"maxmag", {"float2 -3 -2", "float2 2 2"}, "float2 -3 2"},
      {"minmag", {"float2 -3 nan", "float2 2 2"}, "float2 2 2"},
      {"fmod", {"float2 -7 1", "float2 2 0"}, "float2 -1 nan"},
      {"remquo", {"float3 -7 1000 1", "float3 2 1 0"}, "float3 1 0 nan", "int3 -4 unknown 0"},
      {"fract", {"float3 -0x1p-30 -inf 2.5"}, "float3 0x1.fffffep-1 -0 0.5", "float3 -1 -inf 2"},
      {"modf", {"double2 -3 inf"}, "double2 -0 0", "double2 -3 inf"},
      {"frexp", {"float2 0x1p-149 inf"}, "float2 0.5 inf", "int2 -148 0"},
      {"ilogb", {"half3 5 0 inf"}, "int3 2 -2147483648..-2147483647 2147483647"},
      {"logb", {"float2 0x1p-140 0"}, "float2 -140 -inf"},
      {"ldexp", {"float2 3 1", "int2 -150 2147483647"}, "float2 0x1p-148 inf"},
      {"nextafter", {"half3 -0 65504 1", "half3 1 inf 0"}, "half3 0x1p-24 inf 0x1.ffcp-1"},
      {"nan", {"ulong 1"}, "double nan"},
  });
}

TEST(Builtins, ErrorBoundsAndSpecialCases) {
  expect_calls({
      {"exp", {"float4 0 -inf 1 100"}, "float4 1 0 0x1.5bf0a4p1..0x1.5bf0aep1 inf"},
      {"exp2", {"float2 128 -200"}, "float2 0x1.fffff4p127..inf -0x1p-148..0x1.8p-148"},
      {"sin", {"float3 -0 inf 1..2"}, "float3 -0 nan unknown"},
      {"sinpi", {"float2 -3 3"}, "float2 -0 0"},
      {"cospi", {"float -1.5"}, "float 0"},
      {"tanpi", {"float3 1 0.5 1.5"}, "float3 -0 inf -inf"},
      {"atan2pi", {"float2 -0 inf", "float2 -0 -inf"}, "float2 -1 0.75"},
      {"acos", {"float3 1 2 0.5..1.5"}, "float3 0 nan unknown"},
      {"sqrt", {"float3 -0 -1 9"}, "float3 -0 nan 0x1.7ffffap1..0x1.800006p1"},
      {"sqrt", {"double 9"}, "double 3"},
      {"rsqrt", {"float2 -0 inf"}, "float2 -inf 0"},
      {"hypot", {"float2 -3 inf", "float2 0 nan"}, "float2 3 inf"},
      {"pow", {"float4 1 nan -0 -1", "float4 nan 0 -3 0.5"}, "float4 1 1 -inf nan"},
      {"powr", {"float4 1 -0 -1 inf", "float4 inf -3 2 0"}, "float4 nan inf nan nan"},
      {"pown", {"float2 nan -0", "int2 0 -3"}, "float2 1 -inf"},
      {"rootn", {"float3 2 -8 -0", "int3 0 2 -3"}, "float3 nan nan -inf"},
      {"lgamma_r", {"float3 1 -0.5 -2"}, "float3 0 unknown inf", "int3 1 -1 -1..1"},
      {"sincos", {"double -0"}, "double -0", "double 1"},
      {"half_sin", {"float 65537"}, "float unspecified"},
      {"half_recip", {"float 0.0625"}, "float 0x1.ff8p3..0x1.004p4"},
      {"native_sqrt", {"float 4"}, "float unknown"},
  });
}

TEST(Builtins, FlushedOperandsAndResults) {
  expect_calls({{"fabs", {"float 0x1p-140"}, "float -0..0x1p-140"},
                {"ceil", {"float 0x1p-140"}, "float -0..1"},
                {"nextafter", {"float 0", "float 1"}, "float -0..0x1p-126"},
                {"sign", {"double 0x1p-1070"}, "double 1"}},
               kFlushing);
}

TEST(Builtins, CommonAndGeometric) {
  expect_calls({
      {"clamp", {"float3 nan 5 1", "float3 1 1 2", "float3 2 2 1"}, "float3 1 2 unspecified"},
      {"max", {"float2 1 inf", "float 2"}, "float2 2 unspecified"},
      {"step", {"float 1", "float3 0 1 nan"}, "float3 0 1 1"},
      {"sign", {"float3 -0 -5 nan"}, "float3 -0 -1 -0..0"},
      {"mix", {"float 0", "float 1", "float 2"}, "float unspecified"},
      {"smoothstep", {"float 1", "float 1", "float 0"}, "float unspecified"},
      {"smoothstep", {"float 0", "float 1", "float 0.5"}, "float 0x1.fffd6p-2..0x1.00015p-1"},
      {"dot", {"float2 1 2", "float2 3 4"}, "float 0x1.5ffff4p3..0x1.60000cp3"},
      {"dot", {"float2 0x1p64 1", "float2 1 1"}, "float unknown"},
      {"length", {"float2 3 4"}, "float 0x1.3ffffap2..0x1.400006p2"},
      {"distance", {"float2 4 5", "float2 1 1"}, "float 0x1.3ffff4p2..0x1.40000cp2"},
      {"normalize", {"float2 1 NAN"}, "float2 nan nan"},
      {"normalize", {"float -inf"}, "float -0x1.000006p0..-0x1.fffff4p-1"},
      {"fast_length", {"float2 0x1p100 0"}, "float unknown"},
  });
  const Value cross = call_row({"cross", {"float3 1 2 3", "float3 4 5 6"}}, kIeee).value;
  const Value whole = call(*find_builtin("rint", Scalar::Float), {&cross, 1}, kIeee).value;
  EXPECT_EQ(show(whole), canonical("float3 -3 6 -3"));
}

TEST(Builtins, RelationalAndShuffle) {
  expect_calls({
      {"isless", {"double 1", "double 2"}, "int 1"},
      {"isless", {"double2 1 nan", "double2 2 2"}, "long2 -1 0"},
      {"islessgreater", {"half2 1 nan", "half2 0 0"}, "short2 -1 0"},
      {"isunordered", {"float 1", "float nan"}, "int 1"},
      {"isnormal", {"float2 0x1p-126 0x1p-127"}, "int2 -1 0"},
      {"signbit", {"float3 -0 nan -0..0"}, "int3 -1 unknown unknown"},
      {"any", {"int2 1 0"}, "int 0"},
      {"all", {"char2 -1 -128"}, "int 1"},
      {"bitselect", {"uchar 0x0f", "uchar 0xf0", "uchar 0x3c"}, "uchar 0x33"},
      {"select", {"int 1", "int 2", "uint 1"}, "int 2"},
      {"select", {"float3 1 1 1", "float3 2 2 2", "int3 1 -1 unknown"}, "float3 1 2 1..2"},
      {"shuffle", {"int2 5 6", "uint4 1 0 3 6"}, "int4 6 5 6 5"},
      {"shuffle2", {"char4 1 2 3 4", "char4 5 6 7 8", "uchar2 4 11"}, "char2 5 4"},
  });
}

TEST(BuiltinTable, EveryOverloadCanBeCalledAndGivesItsTypes) {
  std::set<std::string_view> names;
  for (const Builtin& builtin : all_builtins()) {
    names.insert(builtin.name);
    for (const Overload& overload : overloads(builtin)) {
      std::vector<Value> arguments;
      arguments.reserve(overload.parameters.size());
      for (const NumericType type : overload.parameters) {
        arguments.emplace_back(type, Lane::exact(encode(type.scalar, 2 + arguments.size())));
      }
      ASSERT_EQ(find_builtin(builtin.name, arguments[0].scalar()), &builtin);
      const CallResult result = call(builtin, arguments, kIeee);
      ASSERT_EQ(result.value.type(), overload.result) << builtin.name;
      ASSERT_EQ(result.second.has_value(), overload.second_result.has_value()) << builtin.name;
    }
  }
  EXPECT_EQ(names.size(), all_builtins().size() - 3);  // min, max and clamp have two rows
  EXPECT_EQ(overloads(*find_builtin("clamp", Scalar::Int)).size(), 8 * (6 + 5));
  EXPECT_EQ(overloads(*find_builtin("shuffle", Scalar::Int)).size(), 11 * 4 * 4);
}

TEST(BuiltinTable, AvailabilityFollowsTheDevice) {
  const auto available = [](std::string_view name, const Capabilities& device) {
    const Builtin& builtin = *find_builtin(name, name == "sin" ? Scalar::Float : Scalar::Int);
    return std::ranges::count_if(overloads(builtin), [&](const Overload& overload) {
      return is_available(builtin, overload, device);
    });
  };
  EXPECT_EQ(available("sin", baseline_capabilities()), 6);
  EXPECT_EQ(available("sin", generic_capabilities()), 18);
  EXPECT_EQ(available("ctz", baseline_capabilities()), 0);
}

// The slope in a row is a claim about the function, which this puts to the test.
TEST(BuiltinTable, ARangeGivesAllThatItsValuesGive) {
  constexpr Scalar type = Scalar::Float;
  constexpr std::array<float, 12> ends = {-90, -3, -1, -0.5, -1e-9, -0.0, 0, 1e-9, 0.5, 1, 3, 90};
  std::mt19937 random(1);
  for (const Builtin& builtin : all_builtins()) {
    if (builtin.family != Family::Math && builtin.family != Family::Common) continue;
    if (find_builtin(builtin.name, type) != &builtin) continue;
    const std::vector<Overload> all = overloads(builtin);
    const Overload& overload = *std::ranges::find(
        all, NumericType{type, 1}, [](const Overload& o) { return o.parameters[0]; });
    for (int trial = 0; trial < 60; ++trial) {
      std::vector<Value> ranges;
      std::vector<Value> points;
      for (const NumericType parameter : overload.parameters) {
        const size_t first = random() % (ends.size() - 2);
        const uint64_t low = order_key(type, encode(type, ends[first]));
        const uint64_t high = order_key(type, encode(type, ends[first + 1 + random() % 2]));
        const std::array inside = {low + 1, high - 1, low + random() % (high - low)};
        const bool floating = is_floating(parameter.scalar);
        const Lane range = Lane::range(type, from_order_key(type, low), from_order_key(type, high));
        const Lane point = Lane::exact(from_order_key(type, inside[random() % 3]));
        ranges.emplace_back(parameter, floating ? range : Lane::exact(3));
        points.emplace_back(parameter, floating ? point : Lane::exact(3));
      }
      const Scalar result = overload.result.scalar;
      const Allowed wide = allowed(result, call(builtin, ranges, kIeee).value[0], {});
      const Allowed narrow = allowed(result, call(builtin, points, kIeee).value[0], {});
      if (narrow.kind != Allowed::Kind::Range) continue;
      ASSERT_TRUE(admits(wide, result, narrow.low) && admits(wide, result, narrow.high))
          << builtin.name << " of " << show(ranges[0]) << " at " << show(points[0]);
    }
  }
}

}  // namespace
}  // namespace clhunt::oracle
