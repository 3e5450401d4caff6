#include <gmock/gmock.h>

#include "diagnosis/interestingness.hpp"
#include "reducer/reducer.hpp"
#include "runner/merged_program.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::diagnosis {
namespace {

Case storing(const std::string& value, uint64_t expected, const std::string& above = "") {
  Case test{reducer::kernel_with("for (int i = 0; i < 8; i++) o[i] = " + value + ";", above)};
  test.run().expectations = {{"o", {Allowed::exactly(expected)}}};
  return test;
}

TEST(Batches, OnlyCasesThatCannotChangeEachOtherShareAProgram) {
  const Case plain = storing("n", 3);
  const Case unfused = storing("n", 3, "#pragma OPENCL FP_CONTRACT OFF\n");
  const Case with_macro = storing("n", 3, "#define X 1\n");
  Case with_option = plain;
  with_option.run().options = "-cl-opt-disable";
  const Case hinted{
      reducer::kernel_with("\n#pragma unroll\nfor (int i = 0; i < 2; i++) o[i] = n;")};
  EXPECT_TRUE(runner::can_share_program(plain, hinted));
  EXPECT_TRUE(runner::can_share_program(unfused, unfused));
  EXPECT_FALSE(runner::can_share_program(plain, unfused));
  EXPECT_FALSE(runner::can_share_program(plain, with_option));
  EXPECT_FALSE(runner::can_share_program(with_macro, with_macro));
}

TEST(Batches, EachKernelOfAProgramGetsItsOwnAnswer) {
  const runner::Target target = planted::planted_target({});
  const Case wrong = storing("n + 1", 3);
  const Case right = storing("n", 3);
  const runner::Result failure = runner::Runner(target).run(wrong);
  const MinimiseOptions options;
  InterestingnessTest interesting(target, failure, options);
  EXPECT_TRUE(interesting.failure_in_company(wrong));
  const auto failures = [&](const std::vector<const Case*>& tests) {
    std::vector<uint64_t> counts;
    for (const Reproduction& seen : interesting.ask_together(tests))
      counts.push_back(seen.failures);
    return counts;
  };
  EXPECT_THAT(failures({&right, &wrong, &right}), testing::ElementsAre(0, 1, 0));
  Case broken = right;
  broken.run().source += "not OpenCL C";
  EXPECT_THAT(failures({&broken, &wrong, &right}), testing::ElementsAre(0, 1));
}

// The planted driver looks for its trigger in the whole program.
TEST(Batches, APlantedFaultThatSpreadsToNeighboursDoesNotMisleadTheSearch) {
  const runner::Target target =
      planted::planted_target({"PLANTED_FAULT=wrong-result", "PLANTED_TRIGGER=rotate"});
  const Case test = storing("rotate(n, 1) + min(n, 1)", 7);
  const Minimised minimised =
      minimise(test, target, runner::Runner(target).run(test), {.in_batches = true});
  EXPECT_TRUE(minimised.confirmed);
  EXPECT_TRUE(reducer::has_code(minimised.test.run(), "rotate"));
  EXPECT_FALSE(reducer::has_code(minimised.test.run(), "min"));
}

TEST(Batches, TheSearchNeedsFewerOfThemThanItNeedsSingleCalls) {
  std::string body;
  for (int index = 0; index < 8; ++index)
    body += "o[" + std::to_string(index) + "] = " + (index == 5 ? "rotate" : "min") + "(n * 3, 2);";
  const Case test{reducer::kernel_with(body)};
  const auto rotates = [](const Case& one) { return reducer::has_code(one.run(), "= rotate("); };
  size_t calls = 0;
  const auto until_one_fails = [&](std::span<const Case> candidates) {
    ++calls;
    std::vector<std::optional<bool>> answers(candidates.size());
    for (size_t index = 0; index < answers.size(); ++index) {
      if (answers[index].emplace(rotates(candidates[index]))) break;
    }
    return answers;
  };
  const reducer::Reduction single = reducer::reduce(test, rotates);
  const reducer::Reduction batched = reducer::reduce(
      test, rotates, {.batches = reducer::Batches{[] { return true; }, until_one_fails}});
  EXPECT_EQ(reducer::count_tokens(batched.best()), reducer::count_tokens(single.best()));
  EXPECT_LT(calls, single.queries);
}

}  // namespace
}  // namespace clhunt::diagnosis
