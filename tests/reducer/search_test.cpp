#include <gmock/gmock.h>

#include <atomic>

#include "reducer/reducer.hpp"
#include "reducer/search/failure_model.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

// Sixty statements that feed one hash, with a rotate in a loop among them.
Case long_kernel() {
  std::string body = "uint h = n;\n";
  for (int index = 0; index < 60; ++index) {
    const std::string name = "v" + std::to_string(index);
    body += "uint4 " + name + " = (uint4)(h, TIMES(n), 2, 3); h = h * 31u + " + name + ".y;\n";
    if (index == 37) body += "for (int i = 0; i < n; i++) if (h) h ^= rotate(v37.x, 5u);\n";
  }
  return {kernel_with(body + "o[n] = h;", "#define TIMES(x) ((x) * 7)\n")};
}

bool rotates_in_loop(const Case& test) {
  const size_t loop = test.run().source.find("for");
  return loop != std::string::npos && test.run().source.find("rotate", loop) != std::string::npos;
}

TEST(Search, FindsTheCauseInFewRunsAndOnlyAsksAboutDefinedCases) {
  const Reduction reduction = reduce(long_kernel(), [](const Case& candidate) {
    const oracle::Judgement judgement = judged(candidate.run());
    EXPECT_EQ(judgement.verdict, oracle::Verdict::Defined) << candidate.run().source;
    EXPECT_EQ(candidate.run().expectations, judgement.expectations);
    return rotates_in_loop(candidate);
  });
  EXPECT_TRUE(reduction.finished);
  EXPECT_TRUE(rotates_in_loop(reduction.best()));
  EXPECT_LE(count_tokens(reduction.best()), 40) << reduction.best().run().source;
  EXPECT_LE(reduction.queries, 60);
}

TEST(Search, WorksWithSeveralJobs) {
  const Reduction reduction = reduce(long_kernel(), rotates_in_loop, {.jobs = 4});
  EXPECT_TRUE(rotates_in_loop(reduction.best()));
  EXPECT_LE(count_tokens(reduction.best()), 40) << reduction.best().run().source;
}

TEST(Search, TwoCasesOfOneBugEndAsTheSameText) {
  const auto stores_popcount = [](const Case& test) {
    return has_code(test.run(), "= popcount(") && has_code(test.run(), "global");
  };
  const Case first{kernel_with("int q = n * 9; o[2] = popcount(q + 4);")};
  const Case second{kernel_with("if (n) { o[1] = 5; o[n] = popcount(n ^ 12); }")};
  EXPECT_EQ(reduce(first, stores_popcount).best().run().source,
            reduce(second, stores_popcount).best().run().source);
}

TEST(Search, StopsOnRequestWithTheBestSoFar) {
  std::vector<Case> reported;
  const Reduction reduction =
      reduce(long_kernel(), rotates_in_loop,
             {.should_stop = [&] { return reported.size() == 2; },
              .on_best = [&](const Case& test) { reported.push_back(test); }});
  EXPECT_FALSE(reduction.finished);
  ASSERT_EQ(reported.size(), 2);
  EXPECT_EQ(reduction.best(), reported.back());
}

TEST(Search, ShrinksTheLaunchTheDataAndTheBuild) {
  const Case test{completed(
      "// @clhunt 1\n// @kernel k\n// @options -cl-mad-enable -cl-opt-disable -DX=1\n// @global 16 "
      "4\n// @local 4 2\n"
      "// @arg o int[500] 7 8 9\nkernel void k(global int* o) { atomic_add(o, X); }\n")};
  const Case best = reduce(test, [](const Case& candidate) {
                      return has_code(candidate.run(), "atomic_add") &&
                             candidate.run().launch.global[0] >= 2 &&
                             candidate.run().options.find("-cl-opt-disable") != std::string::npos;
                    }).best();
  EXPECT_EQ(best.run().options, "-cl-opt-disable");
  EXPECT_THAT(best.run().launch.global, testing::ElementsAre(2));
  EXPECT_EQ(*memory_of(best.run().arguments.at(0)), (Elements{{Scalar::Int}, 1, {0}}));
}

TEST(Search, ReducesWhatClangRejects) {
  const Case test{KernelRun{
      .source = "int f(int a) { return a @ 2; }\nkernel void k() { g(1, 2); if (x) { h(3, "
                "needle, 4); } y = 5; }\n"}};
  const Case best = reduce(test, [](const Case& candidate) {
                      return has_code(candidate.run(), "needle");
                    }).best();
  EXPECT_TRUE(has_code(best.run(), "needle"));
  EXPECT_LE(count_tokens(best), 4) << best.run().source;
}

TEST(Search, KeepsACommentThatTheFailureNeeds) {
  const Case test{kernel_with("o[1] = n;\n// needle\no[2] = n;")};
  const Case best = reduce(test, [](const Case& candidate) {
                      return candidate.run().source.find("needle") != std::string::npos;
                    }).best();
  EXPECT_THAT(best.run().source, testing::HasSubstr("// needle"));
  EXPECT_FALSE(has_code(best.run(), "= n"));
}

TEST(Search, KeepsTheMeaningWhereExpectationsCannotBeRecomputed) {
  Case test{kernel_with("int unused = 4; int a; o[0] = n + 2; o[1] = a;")};
  test.run().expectations = {{"o", {Allowed::exactly(5)}}};
  const Predicate is_consistent = [](const Case& candidate) {
    if (judged(candidate.run()).verdict == oracle::Verdict::Defined) return false;
    EXPECT_TRUE(has_code(candidate.run(), "+ 2")) << candidate.run().source;
    EXPECT_EQ(candidate.run().expectations.at(0).name, candidate.run().arguments.at(0).name);
    return true;
  };
  EXPECT_FALSE(
      has_code(reduce(test, is_consistent, {.must_be_defined = true}).best().run(), "= 4"));
}

TEST(FailureModel, AClueGivesItsHalvesEvenChancesAndRulesOutItsSupersets) {
  FailureModel model(std::vector(8, 0.001));
  model.add_clue({0, 1, 2, 3});
  const FailureModel::Selection selection(model);
  EXPECT_NEAR(selection.chance_with({0, 1}), 0.5, 0.01);
  EXPECT_NEAR(selection.chance_with({4, 5}), 1, 0.01);
  EXPECT_EQ(selection.chance_with({0, 1, 2, 3, 4}), 0);
}

TEST(Search, KeepsAndShrinksOnlyTheEarlierCasesThatMatter) {
  Case test{kernel_with("o[0] = n; o[1] = clz(n) + 4;")};
  test.earlier.assign(11, {kernel_with("o[0] = n;")});
  test.earlier[6] = long_kernel();
  const Reduction reduction = reduce(test, [](const Case& candidate) {
    return has_code(candidate.run(), "clz") &&
           std::ranges::any_of(candidate.earlier, rotates_in_loop);
  });
  ASSERT_EQ(reduction.best().earlier.size(), 1U);
  EXPECT_TRUE(rotates_in_loop(reduction.best().earlier[0]));
  EXPECT_EQ(judged(reduction.best().earlier[0].run()).verdict, oracle::Verdict::Defined);
  EXPECT_TRUE(has_code(reduction.best().run(), "clz"));
  EXPECT_LE(count_tokens(reduction.best()), 65U);
}

}  // namespace
}  // namespace clhunt::reducer
