#include "oracle/values/operators.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "oracle/values/allowed.hpp"
#include "tests/oracle/values/lane_text.hpp"

namespace clhunt::oracle {
namespace {

Context built_with(std::string_view options) {
  Capabilities device = generic_capabilities();
  device.features.emplace_back(feature::kFloatDenormals);
  return {float_rules(device, options)};
}

struct BinaryRow {
  const char* a;
  BinaryOp op;
  const char* b;
  const char* expected;
  const char* options = "";
};

TEST(Operators, GiveWhatTheSpecificationAllows) {
  using enum BinaryOp;
  const BinaryRow rows[] = {
      {"uchar 200", Add, "100", "44"},
      {"ulong 0", Subtract, "1", "18446744073709551615"},
      {"int -7", Divide, "2", "-3"},
      {"int -7", Remainder, "2", "-1"},
      {"int 1", Divide, "0", "unspecified"},
      {"char -128", Remainder, "-1", "unspecified"},
      {"uchar 1", ShiftLeft, "9", "2"},
      {"int 1", ShiftLeft, "-1", "-2147483648"},
      {"short -32768", ShiftRight, "15", "-1"},
      {"int uninitialised", And, "unknown", "uninitialised"},
      {"int unknown", Multiply, "0", "0"},
      {"int 0", And, "1..2", "0"},
      {"char unknown", Or, "-1", "-1"},
      {"int uninitialised", Multiply, "0", "uninitialised"},
      {"int 1..2", Add, "1", "2..3"},
      {"int 1..2", Add, "2147483646", "unknown"},
      {"float 16777216", Add, "1", "16777216"},
      {"float 16777218", Add, "1", "16777220"},
      {"float 0x1p100", Add, "0x1.000002p76", "0x1.000002p100"},
      {"double 0x1p100", Add, "0x1.0000000000001p47", "0x1.0000000000001p100"},
      {"float inf", Subtract, "inf", "nan"},
      {"float -1", Multiply, "0", "-0"},
      {"float 0x1p127", Multiply, "2", "inf"},
      {"float 0x1p-126", Multiply, "0.5", "0x1p-127"},
      {"float 0x1p-126", Multiply, "0.5", "-0..0x1p-127", "-cl-denorms-are-zero"},
      {"float 0x1p-127", Multiply, "0x1p127", "-0..1", "-cl-denorms-are-zero"},
      {"float 1..2", Multiply, "-3..4", "-6..8"},
      {"float -1..1", Multiply, "inf", "unknown"},
      {"float 0..1", Multiply, "inf", "inf|nan"},
      {"float 9", Divide, "3", "0x1.7ffffcp1..0x1.800004p1"},
      {"float 9", Divide, "3", "3", "-cl-fp32-correctly-rounded-divide-sqrt"},
      {"float -1", Divide, "0", "-inf"},
      {"double 1", Divide, "3", "0x1.5555555555555p-2"},
      {"half 2048", Add, "1", "2048..2050"},
      {"half 3", Multiply, "5", "15"},
      {"float -1", Multiply, "0", "-0..0", "-cl-no-signed-zeros"},
      {"float 0x1p127", Multiply, "2", "unspecified", "-cl-finite-math-only"},
      {"float 3", Multiply, "5", "15", "-cl-fast-relaxed-math"},
      {"float 3", Multiply, "0.1", "0x1.33333p-2..0x1.333336p-2", "-cl-fast-relaxed-math"},
  };
  for (const BinaryRow& row : rows) {
    const Value a = parse_value(row.a);
    const Scalar type = a.scalar();
    const Lane result =
        binary(row.op, type, a[0], parse_lane(type, row.b), built_with(row.options));
    EXPECT_EQ(show(type, result), show(type, parse_lane(type, row.expected)))
        << row.a << " and " << row.b << " " << row.options;
  }
}

TEST(Operators, SignedOverflowIsUndefined) {
  const Lane one = Lane::exact(1);
  for (const Scalar type : {Scalar::Char, Scalar::Short, Scalar::Int, Scalar::Long}) {
    const Lane min = Lane::exact(sign_bit(type));
    const Lane max = Lane::exact(sign_bit(type) - 1);
    EXPECT_THROW(binary(BinaryOp::Add, type, max, one, kIeee), UndefinedOperation);
    EXPECT_THROW(binary(BinaryOp::Subtract, type, min, one, kIeee), UndefinedOperation);
    EXPECT_THROW(binary(BinaryOp::Multiply, type, max, max, kIeee), UndefinedOperation);
    EXPECT_THROW(unary(UnaryOp::Negate, type, min, kIeee), UndefinedOperation);
    EXPECT_EQ(binary(BinaryOp::Add, unsigned_of(type), max, one, kIeee), min);
  }
}

TEST(Operators, ComparisonsAreDecidedOnlyWhereAllValuesAgree) {
  using enum Comparison;
  const std::tuple<const char*, Comparison, const char*, const char*> rows[] = {
      {"int -1", Less, "0", "1"},
      {"uint 4294967295", Less, "0", "0"},
      {"int 1..3", LessEqual, "3", "1"},
      {"int 1..3", Less, "3", "unknown"},
      {"int 1..3", Equal, "2", "unknown"},
      {"float -0..0", Equal, "0", "1"},
      {"float 1..2", Less, "3", "1"},
      {"float 1..2|nan", Less, "3", "unknown"},
      {"float 1..2|nan", Greater, "3", "0"},
      {"float nan", NotEqual, "nan", "1"},
      {"float 0x1p-130", Greater, "0", "unknown"},
  };
  for (const auto& [left, op, right, expected] : rows) {
    const Value a = parse_value(left);
    const Lane result = compare(op, a.scalar(), a[0], parse_lane(a.scalar(), right), kFlushing);
    EXPECT_EQ(show(Scalar::Int, result), expected) << left << " and " << right;
  }
}

TEST(Operators, ContractionMayRoundOnceOrTwice) {
  const auto lane = [](const char* text) { return parse_lane(Scalar::Float, text); };
  const Lane factor = lane("0x1.000002p0");
  EXPECT_EQ(multiply_add(Scalar::Float, factor, factor, lane("-0x1.000004p0"), kIeee),
            lane("0..0x1p-46"));
  EXPECT_EQ(multiply_add(Scalar::Float, lane("2"), lane("3"), lane("4"), kIeee), lane("10"));
  EXPECT_EQ(fusible_product(Scalar::Float, factor, factor, kIeee),
            lane("0x1.000004p0..0x1.000006p0"));
}

template <typename Host, typename Bits>
void expect_host_arithmetic(Scalar type) {
  std::mt19937_64 random(1);
  const auto admitted = [&](const Lane& lane, Host value) {
    return admits(allowed(type, lane, kIeee.rules), type, std::bit_cast<Bits>(value));
  };
  for (int trial = 0; trial < 20000; ++trial) {
    const Lane a = Lane::exact(static_cast<Bits>(random()));
    // Half of the pairs have close exponents, so that their sums round.
    const Lane b = Lane::exact(
        static_cast<Bits>(trial % 2 == 0 ? random() : a.bits ^ (static_cast<Bits>(random()) >> 5)));
    const auto x = std::bit_cast<Host>(static_cast<Bits>(a.bits));
    const auto y = std::bit_cast<Host>(static_cast<Bits>(b.bits));
    const Lane sum = binary(BinaryOp::Add, type, a, b, kIeee);
    ASSERT_TRUE(admitted(sum, x + y) && (sum.is_exact() || std::isnan(x + y))) << x << " " << y;
    ASSERT_TRUE(admitted(binary(BinaryOp::Multiply, type, a, b, kIeee), x * y)) << x << " " << y;
    ASSERT_TRUE(admitted(binary(BinaryOp::Divide, type, a, b, kIeee), x / y)) << x << " " << y;
    ASSERT_TRUE(admitted(multiply_add(type, a, b, a, kIeee), std::fma(x, y, x))) << x << " " << y;
  }
}

TEST(Operators, AgreeWithTheHostOnRandomBits) {
  expect_host_arithmetic<float, uint32_t>(Scalar::Float);
  expect_host_arithmetic<double, uint64_t>(Scalar::Double);
}

TEST(Allowed, FollowsTheLane) {
  using enum Allowed::Kind;
  const Lane range = parse_lane(Scalar::Float, "-2..-1");
  EXPECT_EQ(allowed(Scalar::Float, Lane::exact(0x7fc00001), {}).kind, Nan);
  EXPECT_EQ(allowed(Scalar::UInt, Lane::exact(0x7fc00001), {}), Allowed::exactly(0x7fc00001));
  EXPECT_EQ(allowed(Scalar::UInt, Lane::nan(Scalar::Float), {}).kind, Anything);
  EXPECT_EQ(allowed(Scalar::UInt, range, {}), (Allowed{Range, 0xbf800000, 0xc0000000}));
  EXPECT_EQ(allowed(Scalar::UInt, parse_lane(Scalar::Float, "-0..0"), {}).kind, Anything);
  EXPECT_EQ(allowed(Scalar::Float, Lane{}, {.no_signed_zeros = true}),
            (Allowed{Range, 0x80000000, 0}));
}

}  // namespace
}  // namespace clhunt::oracle
