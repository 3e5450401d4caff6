#include "tests/capture/capture_fixture.hpp"

namespace clhunt::capture {
namespace {

TEST_F(CaptureTest, CopiesTheInputsOnlyWhenAUserEventHasBeenSet) {
  for (const char* order : {"in-order", "out-of-order"}) {
    run("rm -rf bug");
    capture_unchanged(std::string("gated ") + order, "--launch 1 --launch 40");
    EXPECT_THAT(cases(), ElementsAre("add-1.cl", "add-40.cl"));
    EXPECT_EQ(data(load("add-1.cl"), "in").lane(0), 5) << order;
    EXPECT_EQ(data(load("add-40.cl"), "out").lane(0), 39 * 5) << order;
    EXPECT_EQ(load("add-40.cl").got.at(0).data.lane(0), 40 * 5) << order;
    for (const Output& got : load("add-1.cl").got) EXPECT_EQ(got.data.lane(0), 5) << order;
  }
}

TEST_F(CaptureTest, SaysThatLaunchesBehindAnEventThatIsNeverSetDidNotStart) {
  const Ran ran = capture_unchanged("gated never");
  EXPECT_THAT(ran.err, HasSubstr("launch 1 of add never started"));
  EXPECT_THAT(ran.err, HasSubstr("32 more launches never started"));
  EXPECT_THAT(get("bug/add-1.cl"), HasSubstr("input data is missing"));
}

TEST_F(CaptureTest, LetsAUserEventCancelALaunch) {
  EXPECT_THAT(capture_unchanged("cancelled").err, HasSubstr("launch 1 of add failed"));
}

TEST_F(CaptureTest, DoesNotDeadlockWithCallbacks) {
  capture_unchanged("callbacks", "--launch 4");
  EXPECT_EQ(data(load("add-4.cl"), "out").lane(0), 3);
}

TEST_F(CaptureTest, NoOtherThreadComesBetweenTheInputsAndTheirKernel) {
  const Ran ran = capture_unchanged("threads", "--launch 77 --launch 150");
  EXPECT_THAT(ran.err, HasSubstr("Launches seen: 200."));
  for (const int number : {77, 150}) {
    const KernelRun test = load("add-" + std::to_string(number) + ".cl");
    EXPECT_EQ(data(test, "out").lane(0), number - 1);
    EXPECT_EQ(test.got.at(0).data.lane(0), number);
  }
}

TEST_F(CaptureTest, FollowsChildrenAndNeverWritesToTheProgramsFiles) {
  EXPECT_THAT(capture_unchanged("forks").err, HasSubstr("Launches seen: 3."));
  EXPECT_THAT(cases(), ElementsAre("add-1.cl"));
  EXPECT_EQ(get("own.txt"), "");
}

TEST_F(CaptureTest, WaitsForAProgramThatAScriptLeavesRunning) {
  EXPECT_EQ(run("clhunt capture --out bug -- sh -c 'host plain &'").status, 0);
  EXPECT_THAT(cases(), ElementsAre("add-1.cl"));
}

TEST_F(CaptureTest, KeepsNoReferenceToTheProgramsObjects) {
  EXPECT_EQ(capture_unchanged("references").out, "as before, 1\n");
}

}  // namespace
}  // namespace clhunt::capture
