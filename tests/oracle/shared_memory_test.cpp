#include <gmock/gmock.h>

#include "oracle/group_search.hpp"
#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string with_views(const std::string& view, const std::string& body,
                       const std::string& qualifier = "") {
  return "// @global 4\n// @local 2\n// @arg out int[64] 1 2 3 4\n// @arg in " + view +
         "\nkernel void k(global int* " + qualifier +
         " out, global const int* in) {\n  size_t i = get_global_id(0);\n" + body + "}";
}

TEST(SharedMemory, ABufferThatIsPassedTwiceIsOneObject) {
  const std::string twice = "int[64] view=out";
  const Judgement run = judge_text(with_views(twice, "out[i] = 7; out[i] += in[i] + (in == out);"));
  ASSERT_EQ(run.verdict, Verdict::Defined);
  ASSERT_EQ(run.expectations.size(), 1);
  EXPECT_EQ(run.expectations[0].lane(3), Allowed::exactly(15));
  EXPECT_EQ(judge_text(with_views(twice, "out[i] = in[i + 1];")).problem, Problem::DataRace);
  EXPECT_EQ(judge_text(with_views(twice, "out[i] = in[i];", "restrict")).problem,
            Problem::BrokenPromise);
}

TEST(SharedMemory, AViewHasItsOwnBoundsAndTheOthersBytes) {
  const std::string part = "int[4] view=out+128";
  EXPECT_EQ(judge_text(with_views(part, "out[i] = in[i + 1];")).problem, Problem::OutOfBounds);
  const Judgement run = judge_text(with_views(part, "out[32 + i] = 9; out[i] = in[i];"));
  EXPECT_EQ(run.verdict, Verdict::Unknown);
  EXPECT_THAT(run.reason, HasSubstr("share memory that is written"));
  ASSERT_TRUE(run.has_output);
  EXPECT_EQ(run.expectations.at(0).lane(0), Allowed::exactly(9));
  EXPECT_EQ(judge_text(with_views(part, "if (in[i] != out[i]) printf(\"x\");")).verdict,
            Verdict::Defined);
}

std::string with_null_local(const std::string& body) {
  return "// @global 256\n// @local null\n// @arg a int[256]\n// @arg b int[256]\n"
         "kernel void k(global int* a, global int* b) {\n  size_t i = get_global_id(0);\n" +
         body + "}";
}

TEST(NullLocalSize, IsNotInventedAndOpensWhatDependsOnIt) {
  const std::string text = with_null_local(
      "a[i] = get_group_id(0) * get_local_size(0) + get_local_id(0); b[i] = get_local_size(0);");
  EXPECT_TRUE(completed(text).launch.has_null_local());
  const Judgement run = checked(text);
  ASSERT_EQ(run.verdict, Verdict::Defined);
  EXPECT_EQ(run.expectations.at(0).lane(200), Allowed::exactly(200));
  EXPECT_EQ(run.expectations.at(1).lane(200).kind, Allowed::Kind::Anything);

  // Groups of 1, 64 and 256 agree on this, and those of 4 do not.
  EXPECT_EQ(checked(with_null_local("a[i] = get_local_id(0) % 6;")).expectations.at(0).lane(6).kind,
            Allowed::Kind::Anything);

  const Judgement risky = checked(with_null_local("a[i + 1] = get_local_id(0);"));
  EXPECT_EQ(risky.verdict, Verdict::Undefined);
  const Judgement by_size = checked(with_null_local("a[i] = b[get_local_id(0) * 2];"));
  EXPECT_EQ(by_size.verdict, Verdict::Unknown);
  EXPECT_THAT(by_size.reason, HasSubstr("if the driver chooses the local size 256"));
}

TEST(Footprints, HoldTheBytesOfTheChosenGroups) {
  const std::array<size_t, 1> second = {1};
  const Judgement run = judge_text(with_views("int[64] 5", "out[i] = in[2 * i] + in[9];"),
                                   {.groups = second, .footprints = true});
  EXPECT_THAT(run.footprints.at(0).written, ElementsAre(ByteRun{8, 16}));
  EXPECT_THAT(run.footprints.at(1).read,
              ElementsAre(ByteRun{16, 20}, ByteRun{24, 28}, ByteRun{36, 40}));
}

TEST(GroupSearch, FindsTheWriterWhateverTheOrderOfTheOutput) {
  const std::vector<std::pair<std::string, size_t>> orders = {
      {"y * 256 + x", 77 * 256 + 201},
      {"x * 128 + y", 201 * 128 + 77},
      {"32767 - y * 256 - x", 12854},
      {"(y * 256 + x) * 77 % 32768", 25973}};
  for (const auto& [index, lane] : orders) {
    const KernelRun test = completed(
        "// @global 256 128\n// @local 8 8\n// @arg out int[32768]\nkernel void k(global int* out) "
        "{ size_t x = get_global_id(0), y = get_global_id(1); out[" +
        index + "] = 1; }");
    const Capabilities device = generic_capabilities();
    const syntax::Tree tree = shared_frontend().parse(test.source, "", device).tree.value();
    EXPECT_EQ(find_writing_group(tree, test, device, "out", lane), 77 / 8 * 32 + 201 / 8) << index;
  }
}

}  // namespace
}  // namespace clhunt::oracle::testing
