#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

Allowed result_of(std::string_view code, std::string_view values,
                  std::string_view options = "-cl-fast-relaxed-math -cl-std=CL2.0",
                  const Capabilities& device = generic_capabilities()) {
  const Judgement judgement = checked(
      fmt::format("// @options {}\n// @global 1\n// @arg out float[1] 0\n// @arg x float[64] {}\n"
                  "kernel void k(global float* out, global const float* x) {{ {}; }}",
                  options, values, code),
      device);
  EXPECT_EQ(judgement.verdict, Verdict::Defined) << judgement.reason;
  return judgement.expectations.at(0).lane(0);
}

bool allows(const Allowed& allowed, double value) {
  return admits(allowed, Scalar::Float, encode_float(Scalar::Float, value));
}

TEST(RelaxedMath, FunctionsFollowTheRelaxedTable) {
  const Allowed power = result_of("*out = exp(-x[0])", "6.5");
  EXPECT_TRUE(allows(power, std::exp(-6.5) * (1 + 12 * 0x1p-23)));
  EXPECT_FALSE(allows(power, std::exp(-6.5) * 1.0001));
  const Allowed sine = result_of("*out = sin(x[0])", "1");
  EXPECT_TRUE(allows(sine, std::sin(1.0) + 0x1p-11));
  EXPECT_FALSE(allows(sine, std::sin(1.0) + 0x1p-10));
  EXPECT_TRUE(allows(result_of("*out = log(x[0])", "1"), 0x1p-21));
  EXPECT_EQ(result_of("*out = sin(x[0])", "4").kind, Allowed::Kind::Anything);
}

TEST(RelaxedMath, BeforeVersion2FunctionsAreOnlyHeldToHalfAccuracy) {
  const Allowed power = result_of("*out = exp(-x[0])", "6.5", "-cl-fast-relaxed-math");
  EXPECT_TRUE(allows(power, std::exp(-6.5) * 1.0005));
  EXPECT_FALSE(allows(power, std::exp(-6.5) * 1.01));
}

TEST(RelaxedMath, WhatNoGroupingRoundsStaysExact) {
  EXPECT_TRUE(result_of("*out = x[0] * 0.5f + x[1] * x[2]", "3 5 7").is_exact());
}

TEST(RelaxedMath, ACancelledTermStillCounts) {
  for (const char* code : {"*out = (x[0] + 16777216.0f) + 1.0f",
                           "float t[1] = {x[0] + 16777216.0f}; *out = fmax(t[0], -5.0f) + 1.0f"}) {
    const Allowed sum = result_of(code, "-16777216");
    EXPECT_TRUE(allows(sum, 0) && allows(sum, 1)) << code;
    EXPECT_FALSE(allows(sum, 100)) << code;
  }
}

TEST(RelaxedMath, EveryOrderOfASumOfProductsLiesInItsRange) {
  std::mt19937 random(3);
  for (int round = 0; round < 20; ++round) {
    std::vector<float> x(64);
    for (float& value : x)
      value = std::ldexp(static_cast<float>(random() % 2001) - 1000,
                         static_cast<int>(random() % 16) - 12) /
              3;
    const Allowed range =
        result_of("float s = 0; for (int i = 1; i < 64; i++) s += x[i]; *out = s * x[0]",
                  fmt::format("{:a}", fmt::join(x, " ")));
    ASSERT_EQ(range.kind, Allowed::Kind::Range);
    for (int order = 0; order < 50; ++order) {
      std::vector<float> terms(x.begin() + 1, x.end());
      for (size_t i = terms.size(); i > 1; --i) std::swap(terms[i - 1], terms[random() % i]);
      EXPECT_TRUE(allows(range, std::accumulate(terms.begin(), terms.end(), 0.0F) * x[0]));
      for (float& term : terms) term *= x[0];
      EXPECT_TRUE(allows(range, std::accumulate(terms.begin(), terms.end(), 0.0F)));
    }
  }
}

TEST(OpenByTheSpecification, NoValueIsDemanded) {
  for (const char* code :
       {"*out = as_float((uchar4)(1, 2, 3, 4))", "*out = pown(x[0], -3)", "*out = rootn(x[0], 3)",
        "*out = powr(-x[0], 2.0f)", "*out = convert_int_sat(x[1])"}) {
    EXPECT_EQ(result_of(code, "-inf nan", "-w").kind, Allowed::Kind::Anything) << code;
  }
  EXPECT_TRUE(result_of("*out = pown(x[0], 0)", "-inf", "-w").is_exact());
  EXPECT_EQ(result_of("*out = convert_int_sat(x[0])", "nan", "-cl-std=CL3.1"), Allowed::exactly(0));
}

TEST(OpenByTheSpecification, AnEmbeddedDeviceMayFlushHalvesAndLackNan) {
  Capabilities embedded = generic_capabilities();
  std::erase(embedded.features, feature::kFullProfile);
  std::erase(embedded.features, feature::kFloatInfNan);
  const char* tiny_half = "ushort h = 16; *out = vload_half(0, (half*)&h)";
  EXPECT_FALSE(allows(result_of(tiny_half, "0", "-w"), 0));
  EXPECT_TRUE(allows(result_of(tiny_half, "0", "-w", embedded), 0));
  EXPECT_EQ(result_of("*out = sqrt(x[0])", "-1", "-w", embedded).kind, Allowed::Kind::Anything);
}

}  // namespace
}  // namespace clhunt::oracle::testing
