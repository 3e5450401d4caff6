#include "runner/runner.hpp"

#include <gmock/gmock.h>

#include "tests/planted/planted_target.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::runner {
namespace {

using planted::planted_target;
using testing::HasSubstr;

std::vector<Outcome> outcomes_of(const std::vector<Result>& results) {
  std::vector<Outcome> outcomes(results.size());
  std::ranges::transform(results, outcomes.begin(), &Result::outcome);
  return outcomes;
}

TEST(Runner, PassesAndThenReusesItsWorker) {
  Runner runner(planted_target({}));
  const Result first = runner.run(sample_case());
  EXPECT_EQ(first.outcome, Outcome::Pass) << first.title;
  EXPECT_TRUE(first.fresh_worker);
  EXPECT_GT(first.cpu_seconds, 0);
  EXPECT_FALSE(runner.run(sample_case()).fresh_worker);
  runner.retire_worker();
  EXPECT_TRUE(runner.run(sample_case()).fresh_worker);
}

TEST(Runner, ShowsExpectedBesideActual) {
  Case test = sample_case();
  test.run().expectations[0].lanes[2] = Allowed::exactly(7);
  const Result result = Runner(planted_target({})).run(test);
  EXPECT_EQ(result.outcome, Outcome::WrongResult);
  EXPECT_EQ(result.title, "out[2] is 6, expected 7");
  EXPECT_EQ(result.mismatch_count, 1U);
}

// Only one period of a repeating list travels to the worker, and only changed buffers come back.
TEST(Runner, FillsLargeBuffersFromAShortList) {
  Case test = testcase::parse_case(R"(// @kernel k
// @global 100001
// @local 1
// @arg out short3[100001] 0
// @arg in short3[100001] 1 -2 3 4 5
// @expect out 1 -2 3 4 5
// @expect in 1 -2 3 4 5
kernel void k(global short3* out, global const short3* in) {
  out[get_global_id(0)] = in[get_global_id(0)];
})");
  Runner runner(planted_target({}));
  EXPECT_EQ(runner.run(test).title, "");
  test.run().expectations[1] = {
      "in", {Allowed()}, {{300'000, {Allowed::exactly(1), Allowed::exactly(9)}}}};
  EXPECT_EQ(runner.run(test).title, "in[100000].s1 is -2, expected 9");
}

TEST(Runner, ComparesPrintedLinesInAnyOrder) {
  Case test{
      KernelRun{.source = R"(kernel void k() { printf("item %d\n", (int)get_global_id(0)); })",
                .kernel = "k",
                .launch = {{2}, {1}, {}}}};
  Runner runner(planted_target({}));
  test.run().printed = {"item 1", "item 0"};
  EXPECT_EQ(runner.run(test).outcome, Outcome::Pass);
  test.run().printed = {"item 1", "item 1"};
  EXPECT_EQ(runner.run(test).outcome, Outcome::WrongResult);
}

TEST(Runner, LetsOnlySeveralWorkItemsIntermixWhatTheyPrint) {
  Case test{KernelRun{
      .source = R"(kernel void k() { printf("12\n"); })", .kernel = "k", .launch = {{2}, {1}, {}}}};
  test.run().printed = {"1122", ""};
  Runner runner(planted_target({}));
  EXPECT_EQ(runner.run(test).outcome, Outcome::Pass);
  test.run().launch.global = {1};
  test.run().printed = std::vector<std::string>{"21"};
  EXPECT_EQ(runner.run(test).outcome, Outcome::WrongResult);
}

TEST(Runner, BuildsByEveryRoute) {
  Runner runner(planted_target({}));
  for (const BuildRoute route : {BuildRoute::CompileThenLink, BuildRoute::ThroughBinary}) {
    Case test = sample_case();
    test.run().route = route;
    const Result result = runner.run(test);
    EXPECT_EQ(result.outcome, Outcome::Pass) << result.title;
  }
}

TEST(Runner, GivesTheFirstErrorOfARejectedSource) {
  Case test = sample_case();
  test.run().source += "void broken() { nothing = 1; }\n";
  const Result result = Runner(planted_target({})).run(test);
  EXPECT_EQ(result.outcome, Outcome::BuildError);
  EXPECT_THAT(result.title, HasSubstr("undeclared identifier 'nothing'"));
}

TEST(Runner, DoesNotBlameTheDriverForACaseThatCannotRun) {
  Runner runner(planted_target({}));
  Case test = sample_case();
  test.run().requirements = {"cl_no_such_extension"};
  EXPECT_EQ(runner.run(test).outcome, Outcome::Unsupported);
  test = sample_case();
  test.run().launch.local = {3};
  EXPECT_EQ(runner.run(test).outcome, Outcome::Invalid);
  test = sample_case();
  test.run().arguments.pop_back();
  EXPECT_EQ(runner.run(test).outcome, Outcome::Invalid);
}

TEST(Runner, SplitsABatchDownToThePlantedCulprit) {
  Runner runner(planted_target({"PLANTED_FAULT=crash", "PLANTED_TRIGGER=culprit"}));
  const std::vector<Case> batch = {sample_case(), sample_case(), sample_case("culprit"),
                                   sample_case()};
  using enum Outcome;
  EXPECT_THAT(outcomes_of(runner.run_batch(batch)), testing::ElementsAre(Pass, Pass, Crash, Pass));
}

TEST(Runner, FindsTheCulpritWhereTheFirstLaunchCompilesTheWholeProgram) {
  Runner runner(
      planted_target({"PLANTED_FAULT=crash", "PLANTED_PHASE=launch", "PLANTED_TRIGGER=culprit"}));
  const std::vector<Case> batch = {sample_case(), sample_case(), sample_case("culprit"),
                                   sample_case()};
  using enum Outcome;
  EXPECT_THAT(outcomes_of(runner.run_batch(batch)), testing::ElementsAre(Pass, Pass, Crash, Pass));
}

TEST(Runner, KeepsAPlantedCrashThatNeedsTheWholeProgram) {
  Runner runner(planted_target({"PLANTED_FAULT=crash", "PLANTED_TRIGGER=first,second"}));
  const std::vector<Case> batch = {sample_case("first"), sample_case("second")};
  EXPECT_THAT(outcomes_of(runner.run_batch(batch)),
              testing::ElementsAre(Outcome::Pass, Outcome::Crash));
}

TEST(Runner, GoesOnWithABatchAfterACrashAtLaunch) {
  std::vector<Case> batch(3, sample_case());
  batch[0].run().source =
      "kernel void k(global uint* out, global const uint* in) { out[1L << 44] = 1; }";
  const std::vector<Result> results = Runner(planted_target({})).run_batch(batch);
  using enum Outcome;
  EXPECT_THAT(outcomes_of(results), testing::ElementsAre(Crash, Pass, Pass));
  EXPECT_EQ(results[0].title, "SIGSEGV in kernel code");
}

TEST(Runner, SeesPlantedWritesOutsideBuffersAndToInputs) {
  const Result stray = Runner(planted_target({"PLANTED_FAULT=stray-write"})).run(sample_case());
  EXPECT_EQ(stray.outcome, Outcome::MemoryError);
  EXPECT_THAT(stray.title, HasSubstr("write outside out, at byte -"));
  const Result input = Runner(planted_target({"PLANTED_FAULT=input-write"})).run(sample_case());
  EXPECT_EQ(input.outcome, Outcome::MemoryError);
  EXPECT_EQ(input.title, "write to the input in[2]");
}

TEST(Runner, StopsAPlantedHangWhenAsked) {
  const Limits limits{.timeout = Seconds(500),
                      .deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1)};
  EXPECT_THROW(Runner(planted_target({"PLANTED_FAULT=hang"}), limits).run(sample_case()),
               Interrupted);
}

TEST(Runner, RunsEarlierCasesFirstInANewWorker) {
  Runner runner(planted_target({"PLANTED_FAULT=crash", "PLANTED_AFTER=2"}));
  Case test = sample_case();
  test.earlier = {sample_case()};
  EXPECT_EQ(runner.run(test).outcome, Outcome::Pass);
  EXPECT_EQ(runner.run(test).outcome, Outcome::Pass);
  test.earlier.push_back(sample_case());
  const Result result = runner.build(test);
  EXPECT_EQ(result.outcome, Outcome::Crash);
  EXPECT_EQ(result.site, Site::Driver);
  EXPECT_TRUE(result.fresh_worker);
  test.earlier.push_back(sample_case());
  EXPECT_THAT(runner.run(test).title, HasSubstr("(in earlier case 3)"));
}

// PoCL holds more than a third of this limit, so any other case would get a new worker.
TEST(Runner, KeepsALargeWorkerWhileItRunsEarlierCases) {
  Runner runner(planted_target({"PLANTED_FAULT=crash", "PLANTED_AFTER=2"}),
                {.memory_bytes = size_t{450} << 20});
  Case test = sample_case();
  test.earlier = {sample_case(), sample_case()};
  EXPECT_EQ(runner.run(test).outcome, Outcome::Crash);
}

}  // namespace
}  // namespace clhunt::runner
