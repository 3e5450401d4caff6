// Targets on which no kernel runs: --build-only, and devices that only pretend to.

#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

class NoLaunch : public CommandTest {
 protected:
  void SetUp() override { put("plain.cl", kPlainKernel); }
};

TEST_F(NoLaunch, BuildOnlyEnqueuesNoKernel) {
  const std::string target =
      " --icd $PLANTED --env PLANTED_FAULT=crash --env PLANTED_PHASE=enqueue";
  ASSERT_EQ(shell("clhunt run plain.cl" + target).status, 1);

  const Ran ran = shell("clhunt run plain.cl --build-only" + target);
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("not launched"));

  const Ran fuzzed = shell(
      "clhunt fuzz --profile idioms --seed 1 --count 2 --jobs 1 --no-coverage --out hunt --json "
      "--build-only" +
      target);
  EXPECT_EQ(fuzzed.status, 0) << fuzzed.err;
  EXPECT_EQ(fuzzed.json()["targets"][0]["tests"], 2);
  EXPECT_EQ(fuzzed.json()["targets"][0]["failures"], 0);
}

TEST_F(NoLaunch, BuildOnlyGoesAsFarAsTheKernel) {
  const Ran ran = shell(
      "clhunt run plain.cl --json --build-only --icd $PLANTED --env PLANTED_FAULT=crash "
      "--env PLANTED_PHASE=launch");
  EXPECT_EQ(ran.json()["outcome"], "crash");
}

TEST_F(NoLaunch, BuildOnlySaysWhereItMissesTheBackEnd) {
  EXPECT_THAT(shell("clhunt run plain.cl --build-only --device rusticl").err,
              HasSubstr("does not test its back end"));
}

TEST_F(NoLaunch, BuildOnlyRefusesHostPrograms) {
  const Ran ran = shell("clhunt fuzz --mode api --build-only --device pocl --out hunt");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("--build-only"));
  EXPECT_NE(shell("test -e hunt").status, 0);
}

TEST_F(NoLaunch, ADeviceThatRunsNothingHasNoWrongResultsButCanCrash) {
  const std::string run = "clhunt run plain.cl --json --icd $PLANTED --env PLANTED_DEVICE=shim";
  const Ran quiet = shell(run);
  EXPECT_EQ(quiet.json()["outcome"], "unchecked");
  EXPECT_THAT(quiet.err, HasSubstr("runs nothing"));

  const Ran crashed = shell(
      run + " --env PLANTED_FAULT=crash --env PLANTED_PHASE=enqueue --env PLANTED_TRIGGER=get_");
  EXPECT_EQ(crashed.json()["outcome"], "crash");
}

}  // namespace
}  // namespace clhunt::tools
