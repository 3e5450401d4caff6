#include <gmock/gmock.h>

#include <random>

#include "reducer/launch/box.hpp"
#include "reducer/launch/used_data.hpp"
#include "reducer/reducer.hpp"
#include "testcase/case_text.hpp"
#include "testcase/stated_lanes.hpp"

namespace clhunt::reducer {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Box, ItsWorkItemsDoWhatTheyDidInTheWholeLaunch) {
  const Capabilities device = generic_capabilities();
  CaseJudge judge(device);
  const KernelRun whole = testcase::parse_case(R"(// @kernel k
// @options -cl-std=CL2.0
// @global 14 6
// @local 4 2
// @offset 3 0
// @arg out ulong[84] 0
#define GROUP(axis) get_group_id(axis)
kernel void k(global ulong* out) {
  ulong h = get_local_linear_id();
  for (int d = 0; d < 3; d++) {
    h = ((h * 31 + GROUP(d)) * 31 + get_num_groups(d)) * 31 + get_global_size(d);
    h = ((h * 31 + get_local_id(d)) * 31 + get_local_size(d)) * 31 + get_global_offset(d);
  }
  out[get_global_linear_id()] = h * 31 + get_global_id(0) * get_enqueued_local_size(0);
})")
                              .run();
  const Expectation all = judge.judge(whole).test.expectations.at(0);
  const std::vector<Box> boxes = {
      {{4, 2}, {4, 2}}, {{8, 0}, {6, 4}}, {{12, 4}, {2, 2}}, {{6, 3}, {2, 1}}};
  for (const Box& box : boxes) {
    for (const Shift shift : {Shift::ByOffset, Shift::InSource}) {
      const Judged part = judge.judge(cut_to_box(whole, box, shift));
      ASSERT_EQ(part.judgement.verdict, oracle::Verdict::Defined) << part.judgement.reason;
      for (size_t lane = 0; lane < 84; ++lane) {
        const bool is_inside =
            lane % 14 - box.first[0] < box.size[0] && lane / 14 - box.first[1] < box.size[1];
        EXPECT_EQ(part.test.expectations.at(0).lane(lane),
                  is_inside ? all.lane(lane) : Allowed::exactly(0));
      }
    }
  }
}

TEST(UsedData, AFoldedListPutsEachValueInItsPlace) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 50; ++round) {
    std::vector<size_t> places = {random() % 1'000'000};
    std::vector<uint64_t> values = {random()};
    while (places.size() < 1U + round) {
      places.push_back(places.back() + 1 + (places.size() % 8 == 0 ? 1912 : 0));
      values.push_back(random());
    }
    const LaneList list = folded(places, values, 1);
    EXPECT_LE(list.size(), 3 * places.size());
    for (size_t i = 0; i < places.size(); ++i) EXPECT_EQ(list[places[i] % list.size()], values[i]);
  }
}

// 512 by 256, with values from 1000 on, and 77 at (301, 170).
Case frame_case(const std::string& header, const std::string& kernel) {
  Case test = testcase::parse_case("// @kernel k\n// @global 512 256\n" + header + kernel);
  Elements& in = *elements_of(test.run().arguments.at(1));
  for (size_t lane = 0; lane < in.lane_count(); ++lane)
    in.lanes.push_back(lane == 170 * 512 + 301 ? 77 : 1000 + lane % 9973);
  in.is_from_file = true;
  test.run().got = {{"in", in}};
  return test;
}

constexpr const char* kFrameBuffers =
    "// @local 8 8\n// @arg out uint[131072]\n// @arg in uint[131072]\n// @arg pitch int 512\n";

// Stands for a driver that is wrong wherever a value that is not constant becomes 231.
bool writes_231(const Case& test) {
  bool found = false;
  for (const Expectation& each : test.run().expectations) {
    for_each_stated_lane(each, memory_of(*find_argument(test.run(), each.name))->lane_count(),
                         [&](size_t, const Allowed& lane) { found = found || lane.low == 231; });
  }
  return found && test.source().find("231") == std::string::npos &&
         test.source().find("77") == std::string::npos;
}

void expect_small(const Case& reduced) {
  const std::string text = testcase::format_case(reduced);
  EXPECT_LT(text.size(), 500) << text;
  EXPECT_THAT(text, Not(testing::ContainsRegex("[0-9]{4}")));
  EXPECT_TRUE(reduced.run().got.empty());
}

TEST(LaunchFirst, FindsTheOneGroupAndKeepsOnlyTheValueThatMatters) {
  const std::vector<Case> inputs = {
      frame_case(kFrameBuffers,
                 R"(kernel void k(global uint* out, global const uint* in, int pitch) {
        int x = get_group_id(0) * get_local_size(0) + get_local_id(0), y = get_global_id(1);
        if (y == 0 || y == get_global_size(1) - 1) return;
        out[y * pitch + x] = 3 * min(in[y * pitch + x], in[(y + 1) * pitch + x] + 100); })"),
      frame_case("// @local null\n// @arg out image2d[512x256] r unsigned_int32\n"
                 "// @arg in image2d[512x256] r unsigned_int32\n",
                 R"(kernel void k(write_only image2d_t out, read_only image2d_t in) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imageui(out, at, 3 * read_imageui(in, at)); })")};
  for (const Case& input : inputs) {
    const Reduction reduction = reduce(
        input, writes_231, {.must_be_defined = true, .failing_place = {{"out", 170 * 512 + 301}}});
    EXPECT_EQ(
        reduction.steps.at(1).run().launch.global[0] * reduction.steps[1].run().launch.global[1],
        64);
    EXPECT_TRUE(writes_231(reduction.best()));
    expect_small(reduction.best());
  }
}

TEST(LaunchFirst, AFailureThatNeedsNoDataShedsItInOneRun) {
  const Case input = frame_case(kFrameBuffers, R"(
      kernel void k(global uint* out, global const uint* in, int pitch) {
        size_t i = get_global_id(1) * pitch + get_global_id(0);
        out[i] = popcount(in[i]); })");
  std::optional<Case> first;
  const auto has_popcount = [&](const Case& test) {
    if (!first) first = test;
    return test.source().find("popcount") != std::string::npos;
  };
  expect_small(reduce(input, has_popcount).best());
  expect_small(first.value());
  EXPECT_THAT(testcase::format_case(first.value()), HasSubstr("@arg in uint[64] 0\n"));
}

}  // namespace
}  // namespace clhunt::reducer
