#include <gmock/gmock.h>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

constexpr Limits kFewSteps = {.steps = 200'000};

std::string large_case(const std::string& body) {
  return "// @global 256 128\n// @local 8 8\n// @arg out uint[32768] 7\n// @arg total uint[1] 0\n"
         "kernel void k(global uint* out, global uint* total) {\n"
         "  uint i = get_global_id(1) * 256 + get_global_id(0);\n" +
         body + "}";
}

TEST(LargeLaunch, IsJudgedByASampleThatHasItsCorners) {
  const Judgement judgement = judge_text(large_case("out[i] = i; atomic_inc(total);"), kFewSteps);
  ASSERT_EQ(judgement.verdict, Verdict::Defined);
  ASSERT_TRUE(judgement.sample);
  EXPECT_EQ(judgement.sample->all_groups, 512);
  const Expectation& out = judgement.expectations[0];
  for (const size_t corner : {0, 255, 32512, 32767})
    EXPECT_EQ(out.lane(corner), Allowed::exactly(corner));
  for (size_t lane = 0; lane < 32768; ++lane)
    ASSERT_TRUE(admits(out.lane(lane), Scalar::UInt, lane)) << lane;
  EXPECT_EQ(judgement.expectations[1].lane(0).kind, Allowed::Kind::Anything);
  EXPECT_EQ(count_values(judgement, judgement.expectations, false).compared,
            64 * judgement.sample->groups);
}

TEST(LargeLaunch, ASampleFindsFaultsAtTheEndAndBetweenNeighbours) {
  EXPECT_EQ(judge_text(large_case("out[i + 1] = 1;"), kFewSteps).problem, Problem::OutOfBounds);
  EXPECT_EQ(judge_text(large_case("if (i == 32767 || i == 0) *total = i;"), kFewSteps).problem,
            Problem::DataRace);
}

TEST(LargeLaunch, ALaneThatTheSampleWritesOnlyInPartIsOpen) {
  const Judgement judgement = judge_text(
      "// @global 30000\n// @local 30\n// @arg out uint[7500] 0\n"
      "kernel void k(global uchar* out) { out[get_global_id(0)] = 1; }",
      kFewSteps);
  ASSERT_TRUE(judgement.sample);
  for (size_t lane = 0; lane < 7500; ++lane) {
    ASSERT_TRUE(admits(judgement.expectations[0].lane(lane), Scalar::UInt, 0x01010101)) << lane;
  }
}

TEST(LargeLaunch, IsSampledForLackOfMemoryTooButNotForAnEndlessLoop) {
  EXPECT_TRUE(judge_text(large_case("out[i] = 1;"), {.memory_bytes = 400'000}).sample);
  EXPECT_EQ(judge_text(large_case("while (i == 9) {}"), kFewSteps).problem, Problem::StepLimit);
}

TEST(LargeLaunch, ABufferCostsOnlyWhereItIsTouched) {
  const Judgement judgement = judge_text(
      "// @global 2\n// @arg out int[100000000] 3\n// @arg in int[100000000] 1 2\n"
      "kernel void k(global int* out, global int* in) { size_t i = get_global_id(0) * 99999999; "
      "out[i] = in[i]; }",
      {.memory_bytes = 8 << 20});
  ASSERT_EQ(judgement.verdict, Verdict::Defined);
  EXPECT_FALSE(judgement.sample);
  const Expectation& out = judgement.expectations[0];
  EXPECT_EQ(out.lane(0), Allowed::exactly(1));
  EXPECT_EQ(out.lane(1), Allowed::exactly(3));
  EXPECT_EQ(out.lane(99999999), Allowed::exactly(2));
  EXPECT_EQ(judgement.expectations[1].lane(5), Allowed::exactly(2));
}

}  // namespace
}  // namespace clhunt::oracle::testing
