#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

// `a * b + c`, fused and not.
std::vector<float> sums(float a, float b, float c) {
  return {std::fma(a, b, c), std::fma(a * b, 1.0F, c)};
}

// The second product's factor is a range, so the true product can lie on either side of its
// rounded value.
TEST(Contraction, AllowsEveryChoiceOfFusedProductsInAChain) {
  constexpr size_t kItems = 1000;
  constexpr size_t kInputs = 4;
  std::mt19937 random(1);
  std::vector<float> in(kItems * kInputs);
  for (float& value : in) value = static_cast<float>(random() % 2000000) / 1e5F - 10;

  const Judgement judgement = judge_text(fmt::format(
      "// @clhunt 1\n// @global {0}\n// @arg out float[{0}] 0\n// @arg in float4[{0}] {1}\n"
      "kernel void k(global float* out, global const float4* in) {{\n"
      "  float4 v = in[get_global_id(0)];\n"
      "  float sum = v.x;\n"
      "  sum += v.y * (v.x * v.y + v.z * v.w);\n"
      "  out[get_global_id(0)] = sum;\n}}\n",
      kItems, fmt::join(in, " ")));
  ASSERT_EQ(judgement.verdict, Verdict::Defined) << judgement.reason;

  for (size_t item = 0; item < kItems; ++item) {
    const float* v = &in[item * kInputs];
    std::vector<float> factors = sums(v[0], v[1], v[2] * v[3]);
    factors.push_back(std::fma(v[2], v[3], v[0] * v[1]));
    const Allowed allowed = judgement.expectations.front().lane(item);
    ASSERT_EQ(allowed.kind, Allowed::Kind::Range) << item;
    for (const float factor : factors) {
      for (const float sum : sums(v[1], factor, v[0]))
        EXPECT_TRUE(admits(allowed, Scalar::Float, std::bit_cast<uint32_t>(sum))) << item;
    }
  }
}

}  // namespace
}  // namespace clhunt::oracle::testing
