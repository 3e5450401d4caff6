#include "diagnosis/examine.hpp"

#include <gmock/gmock.h>

#include "tests/planted/planted_target.hpp"

namespace clhunt::diagnosis {
namespace {

runner::Result examined(const std::string& body, const runner::Target& target) {
  syntax::Frontend frontend;
  runner::Runner runner(target);
  const KernelRun test{.source = "kernel void k(global int* out) {\n" + body + "\n}\n",
                       .launch = {{2}, {2}, {}},
                       .arguments = {{"out", BufferArg{{.count = 2}}}}};
  return examine(runner, prepare(frontend, {test}, target.device.capabilities));
}

TEST(Examine, TheOracleSuppliesWhatIsExpected) {
  const std::string body = "out[get_global_id(0)] = 6;";
  EXPECT_EQ(examined(body, planted::planted_target({})).outcome, Outcome::Pass);
  EXPECT_EQ(examined(body, planted::planted_target({"PLANTED_FAULT=wrong-result"})).title,
            "out[1] is 7, expected 6");
}

TEST(Examine, AKernelsOwnFaultIsInvalid) {
  const runner::Target healthy = planted::planted_target({});
  for (const char* body : {"out[get_global_id(0) + 1] = 1;", "out[1L << 44] = 1;",
                           "out[0] = get_global_id(0);", "undeclared = 1;"}) {
    const runner::Result result = examined(body, healthy);
    EXPECT_EQ(result.outcome, Outcome::Invalid) << body;
    EXPECT_THAT(result.title, testing::StartsWith("line 2: "));
  }
}

TEST(Examine, APlantedCrashOfTheBuildCountsWhateverTheKernelDoes) {
  EXPECT_EQ(examined("out[9] = 1;", planted::planted_target({"PLANTED_FAULT=crash"})).outcome,
            Outcome::Crash);
}

TEST(Examine, SoDoesOneBeforeTheKernelIsEnqueued) {
  const runner::Result result = examined(
      "out[9] = 1;", planted::planted_target({"PLANTED_FAULT=crash", "PLANTED_PHASE=launch"}));
  EXPECT_EQ(result.outcome, Outcome::Crash);
  EXPECT_EQ(result.phase, Phase::Launch);
}

TEST(Examine, ALackOfDoublesIsNoFinding) {
  const runner::Target rusticl = runner::resolve_target({.devices = {"rusticl"}});
  if (rusticl.device.capabilities.has(feature::kFp64)) GTEST_SKIP() << "this rusticl has doubles";
  EXPECT_EQ(examined("double d = 2; out[get_global_id(0)] = d;", rusticl).outcome,
            Outcome::Unsupported);
}

}  // namespace
}  // namespace clhunt::diagnosis
