#include <gmock/gmock.h>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

constexpr std::string_view kOneGroup = "// @options -cl-std=CL3.0\n// @global 8\n// @local 8\n";
constexpr std::string_view kFourWide = "__attribute__((intel_reqd_sub_group_size(4)))";

TEST(SubGroups, ExchangeValuesAtTheRequiredSize) {
  expect_outputs({
      {{"out[ID] = sub_group_shuffle(in[ID], 1u);", kFourWide, kOneGroup}, "1 1 1 1 5 5 5 5"},
      {{"out[ID] = sub_group_shuffle_xor(in[ID], 1u);", kFourWide, kOneGroup}, "1 0 3 2 5 4 7 6"},
      {{"out[ID] = sub_group_rotate(in[ID], -1);", kFourWide, kOneGroup}, "3 0 1 2 7 4 5 6"},
      {{"int v = sub_group_shuffle_down(in[ID], 1u); if (ID % 4 < 3) out[ID] = v;", kFourWide,
        kOneGroup},
       "1 2 3 0 5 6 7"},
      {{"int v = in[ID]; if (ID % 2) v = sub_group_shuffle_xor(v, 2u); out[ID] = "
        "sub_group_shuffle(v, 1u);",
        kFourWide, kOneGroup},
       "3 3 3 3 7 7 7 7"},
      {{"out[ID] = sub_group_ballot_bit_count(sub_group_ballot(ID < 5));", kFourWide, kOneGroup},
       "4 4 4 4 1 1 1 1"},
      {{"out[ID] = sub_group_clustered_reduce_add(in[ID], 2u);", kFourWide, kOneGroup},
       "1 1 5 5 9 9 13 13"},
  });
}

TEST(SubGroups, WithoutASizeOnlyWhatAllSizesAgreeOnIsKnown) {
  expect_outputs(
      {{{"out[ID] = sub_group_shuffle(5, 0u);", "", kOneGroup}, "5 5 5 5 5 5 5 5"},
       {{"out[ID] = sub_group_shuffle(in[ID], 0u);", "", kOneGroup}, "0 ? ? ? ? ? ? ?"}});
}

TEST(SubGroups, AFaultThatDependsOnTheSizeIsNamedButNotCertain) {
  const std::string_view race = "if (get_sub_group_local_id() == 0) *out = 1;";
  const Judgement open = judge_text(text_of({race, "", kOneGroup}));
  EXPECT_EQ(open.verdict, Verdict::Unknown);
  EXPECT_THAT(open.reason, ::testing::HasSubstr("data race"));
  EXPECT_NE(open.line, 0);
  EXPECT_EQ(judge_text(text_of({race, kFourWide, kOneGroup})).problem, Problem::DataRace);
  EXPECT_EQ(
      judge_text(text_of({"out[ID] = sub_group_shuffle_up(1, 1u);", kFourWide, kOneGroup})).problem,
      Problem::UnspecifiedValue);
}

TEST(SubGroups, InfinityIsTheIdentityOfTheCollectiveMinimum) {
  expect_outputs({{{"out[ID] = work_group_reduce_min(ID ? INFINITY : 3.0f);", "", kOneGroup},
                   "3 3 3 3 3 3 3 3"}});
}

TEST(OpenClC31, HasItsMacrosAndTheFunctionsThatItTookIn) {
  constexpr std::string_view kVersion31 = "// @options -cl-std=CL3.1\n// @global 1\n";
  expect_outputs(
      {{{"out[0] = __OPENCL_C_VERSION__ == CL_VERSION_3_1; out[1] = bit_reverse((uchar)1);"
         "out[2] = bitfield_extract_signed(0x70, 4u, 3u); out[3] = bitfield_insert(1, 3, 4u, 1u);",
         "", kVersion31},
        "1 128 -1 17"}});
  EXPECT_THAT(completed(text_of({"*out = sub_group_shuffle(1, 0u);", "", kVersion31})).requirements,
              ::testing::ElementsAre("__opencl_c_subgroups", feature::kOpenClC31));
  EXPECT_THAT(
      completed(text_of({"out[ID] = sub_group_shuffle(1, 0u);", "", kOneGroup})).requirements,
      ::testing::Contains("cl_khr_subgroup_shuffle"));
}

}  // namespace
}  // namespace clhunt::oracle::testing
