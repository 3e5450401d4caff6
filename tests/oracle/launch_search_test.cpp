#include <gmock/gmock.h>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

using ::testing::HasSubstr;

std::string with_ids(const std::string& kernel) {
  return "#define X get_global_id(0)\n#define Y get_global_id(1)\n#define LX get_local_id(0)\n"
         "#define LY get_local_id(1)\n#define WAIT barrier(CLK_LOCAL_MEM_FENCE)\nkernel void k" +
         kernel;
}

TEST(LaunchSearch, FindsALaunchThatComparesValues) {
  for (const char* kernel : {
           "(global uchar* p, int a, int b, int c) { if (X < c) *(global float*)(p + Y * a + 4 * X "
           "+ b) = 0.1f; }",
           "(global char* p, ulong a, global float4* out) { out[X] = ((global float4*)(p + a))[X]; "
           "}",
           "(global char* p, ulong a, ulong b, ulong c, int n) { for (int i = LX; i < n; i += "
           "get_local_size(0))"
           " *(global int*)(p + i * a + get_group_id(0) * b + get_group_id(1) * c) = i; }",
           "(global int* p, int a, int b) { p[X + Y * a + get_global_id(2) * b] = 1; }",
           "(global float* m, local float* t) { int i = Y * get_global_size(0) + X;"
           " t[LY * 16 + LX] = m[i]; WAIT; m[i] = t[LX * 16 + LY]; }",
           "(global int* p) { p[get_group_id(1) * get_global_size(0) + X] = 1; }",
           "(global float* p, float w) { p[X] = mix(p[X], 2.0f, w); }",
           "(global int* p, int mode) { int t[3] = {1, 2, 3}; p[X] = t[mode - 1]; }",
           "(global int* p, global const int* to) { p[to[X]] = 1; }",
           "(global int* p, int n) { if (n != 37) return; p[X] = 1; }",
           "(global float8* p, global const float8* m) { p[X] = m[X * 100000]; }",
       }) {
    const Judgement judgement = checked(with_ids(kernel));
    EXPECT_EQ(judgement.verdict, Verdict::Defined) << kernel << judgement.reason;
    EXPECT_GT(count_values(judgement, judgement.expectations, false).compared, 3) << kernel;
  }
}

TEST(LaunchSearch, PrefersTheLaunchThatRunsTheMost) {
  const KernelRun test =
      completed(with_ids("(global int* p, int n, int mode) { p[X] = 0;"
                         " for (int i = 0; i < n / 256; i++) p[X]++; if (mode == 3) p[X] += 9; }"));
  EXPECT_GE(std::get<ValueArg>(test.arguments[1].value).data.lane(0), 256);
  EXPECT_EQ(std::get<ValueArg>(test.arguments[2].value).data.lane(0), 3);
}

TEST(LaunchSearch, NamesARealRaceWithoutSteeringRoundItOrConvicting) {
  for (const char* kernel : {
           "(global int* p, int n) { if (X < n) p[0] += X; }",
           "(global int* p, global const int* bin, int n) { if (X < n) p[bin[X]]++; }",
           "(global int* p, int w) { p[X / w] += 1; }",
           "(global int* p, local int* t, int by) { t[LX] = 1; p[X] = t[(LX + by) % "
           "get_local_size(0)]; }",
           "(global int* p, int n, int radius) { int i = X, s = 0; if (i >= n) return;"
           " for (int j = -radius; j <= radius; j++) s += p[clamp(i + j, 0, n - 1)]; p[i] = s; }",
           "(global int* p, local int* t, int n) { t[LX] = 1; WAIT;"
           " for (int s = n / 2; s > 0; s /= 2) if (LX < s) t[LX] += t[LX + s]; WAIT; p[X] = t[0]; "
           "}",
           "(global int* p, int mode) { local int t[4]; t[LX] = 1; p[X] = 1; if (mode == 5) p[X] = "
           "LX ? t[0] : 0; }",
       }) {
    const Judgement judgement = checked(with_ids(kernel));
    EXPECT_EQ(judgement.verdict, Verdict::Unknown) << kernel;
    EXPECT_THAT(judgement.flaws,
                ::testing::Contains(::testing::Field(&Flaw::problem, Problem::DataRace)))
        << kernel;
    EXPECT_THAT(judgement.advice, HasSubstr("--global")) << kernel;
  }
}

TEST(LaunchSearch, AKernelThatOnlyReturnsHasNotBeenLaunched) {
  const Judgement judgement = checked(
      with_ids("(global int* p, uint key) { if (key * key != 1522756) return; p[X] = 1; }"));
  EXPECT_EQ(judgement.problem, Problem::NoLaunch);
  EXPECT_THAT(judgement.advice, HasSubstr("--arg key"));
}

TEST(LaunchSearch, ConvictsOnlyWhereNoGuessIsToBlame) {
  const auto verdict = [](const std::string& header, const std::string& kernel) {
    return checked(header + with_ids(kernel)).verdict;
  };
  EXPECT_EQ(verdict("", "(global int* p) { int a; p[X] = a; }"), Verdict::Undefined);
  EXPECT_EQ(verdict("", "(global int* p) { int t[4] = {0}, i = 4; p[X] = t[i]; }"),
            Verdict::Undefined);
  EXPECT_EQ(verdict("", "(global int* p, global int* q) { int a; if (!q) a = 1; p[X] = a; }"),
            Verdict::Unknown);
  EXPECT_EQ(verdict("", "(global int* p, global int* q) { p[X] = q - p; }"), Verdict::Unknown);
  EXPECT_EQ(verdict("", "(global int* p) { *p = X; }"), Verdict::Unknown);
  EXPECT_EQ(verdict("// @global 4\n", "(global int* p) { *p = X; }"), Verdict::Undefined);
  EXPECT_EQ(verdict("// @global 4\n", "(global int* p, int n) { p[X * (n & 0x40000000)] = X; }"),
            Verdict::Unknown);
  EXPECT_EQ(verdict("// @arg p int[4] 0\n", "(global int* p) { p[X] = 1; }"), Verdict::Defined);
}

}  // namespace
}  // namespace clhunt::oracle::testing
