#include <csignal>

#include "tests/capture/capture_fixture.hpp"

namespace clhunt::capture {
namespace {

// Starts a capture whose third launch hangs, in a process group of its own, and waits for that.
std::string hanging(const std::string& kind) {
  return "set -m; clhunt capture --out bug -- host repeats 3 " + kind +
         " & until [ -e bug/walk-3.cl ]; do sleep 0.05; done; ";
}

TEST_F(CaptureTest, ACrashLeavesTheLaunchInFlightWithItsInputs) {
  const Ran ran = capture("repeats 500 crash", "--json");
  EXPECT_EQ(ran.status, 128 + SIGSEGV);
  EXPECT_THAT(cases(), ElementsAre("walk-1.cl", "walk-500.cl"));
  EXPECT_EQ(data(load("walk-500.cl"), "out").lane(0), 499);
  EXPECT_THAT(ran.out, HasSubstr(R"({"case":"bug/walk-1.cl","kernel":"walk","finished":true)"));
  EXPECT_THAT(ran.out, HasSubstr(R"({"case":"bug/walk-500.cl","kernel":"walk","finished":false)"));
  EXPECT_THAT(next_command(ran), testing::StartsWith("clhunt reduce bug/walk-500.cl --icd /"));
  EXPECT_EQ(run("ls bug/clhunt-data | wc -l").out, "4\n");
}

TEST_F(CaptureTest, ACrashOfTheProgramsOwnIsNotBlamedOnALaunch) {
  const Ran ran = capture("repeats 5 abort");
  EXPECT_THAT(ran.err, HasSubstr("launch 5 of walk was the last to finish"));
  EXPECT_THAT(ran.err, HasSubstr("Nothing that clhunt followed was in flight"));
  EXPECT_EQ(data(load("walk-5.cl"), "out").lane(0), 4);
}

TEST_F(CaptureTest, AnInterruptEndsAHangEvenIfTheProgramIgnoresIt) {
  for (const auto& [kind, signal] : {std::pair("hang", SIGINT), std::pair("deaf-hang", SIGKILL)}) {
    const Ran ran = run("rm -rf bug; " + hanging(kind) + "kill -INT $!; wait $!");
    EXPECT_EQ(ran.status, 128 + signal);
    EXPECT_THAT(ran.err, HasSubstr("bug/walk-3.cl: launch 3 of walk was in flight"));
  }
}

TEST_F(CaptureTest, TheCaseSurvivesWhenEverythingIsKilled) {
  run(hanging("hang") + "kill -KILL -- -$!; wait $!");
  EXPECT_THAT(get("bug/walk-3.cl"), HasSubstr("in flight"));
  EXPECT_EQ(data(load("walk-3.cl"), "out").lane(0), 2);
}

TEST_F(CaptureTest, TheProgramGoesOnWhenFilesCannotBeWritten) {
  const Ran ran = capture("repeats 5 small-files");
  EXPECT_EQ(ran.out, run("host repeats 5 well").out);
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("The capture is incomplete: cannot write in bug: File too large"));
}

TEST_F(CaptureTest, TheProgramGoesOnWhenClhuntIsKilled) {
  run("clhunt capture --out bug -- sh -c 'host repeats 2000 well > sum & "
      "until [ -e bug/walk-1.cl ]; do sleep 0.01; done; kill -KILL $PPID; wait' | cat");
  EXPECT_EQ(get("sum"), run("host repeats 2000 well").out);
}

TEST_F(CaptureTest, KeptCasesLeaveRoomForTheLaunchInFlight) {
  const Ran ran = capture("repeats 60 crash", "--disk 1 $(seq -f '--launch %g' 50)");
  EXPECT_THAT(ran.err, HasSubstr("only half of --disk"));
  EXPECT_EQ(data(load("walk-60.cl"), "out").lane(0), 59);
  EXPECT_LE(std::stoi(run("du -sb bug").out), 1 << 20);
}

TEST_F(CaptureTest, AFolderThatExistsLosesNothing) {
  capture("plain");
  const std::string before = get("bug/add-1.cl");
  const Ran ran = capture("clones", "--json");
  EXPECT_EQ(ran.json()["case"], "bug/capture-2/add-1.cl") << "the program's output is not there";
  EXPECT_EQ(get("bug/add-1.cl"), before);
  EXPECT_EQ(data(load("add-1.cl"), "in").lane(0), 1000);
}

TEST_F(CaptureTest, NamesTheKernelsIfTheChosenOneNeverCame) {
  const Ran ran = capture("plain", "--kernel blur");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("No kernel called blur was launched, only: add"));
}

TEST_F(CaptureTest, NamesAnInstalledDriverByDevice) {
  const Ran ran =
      run("unset OCL_ICD_VENDORS; HOST_PLATFORM=Portable clhunt capture --out bug -- host plain");
  EXPECT_EQ(next_command(ran), "clhunt run bug --device PoCL");
}

TEST_F(CaptureTest, PassesWordsStreamsStatusAndOtherLayersOn) {
  const Ran ran = run(R"(echo in | OPENCL_LAYERS=other.so clhunt capture --out bug -- sh -c \
      'cat; echo "$@" ${OPENCL_LAYERS#*:}; exit 7' sh '[a,b]' --json -- run)");
  EXPECT_EQ(ran.status, 7);
  EXPECT_EQ(ran.out, "in\n[a,b] --json -- run other.so\n");
  EXPECT_THAT(ran.err, HasSubstr("its loader has no layers"));
  EXPECT_THAT(run("clhunt capture --out bug -- ./absent").err, HasSubstr("cannot run ./absent"));
}

TEST_F(CaptureTest, TheLayerExportsTwoNamesAndNeedsOnlyTheCLibrary) {
  EXPECT_EQ(run("nm -D --defined-only -j " CLHUNT_LAYER).out, "clGetLayerInfo\nclInitLayer\n");
  EXPECT_EQ(run("objdump -p " CLHUNT_LAYER " | grep NEEDED | grep -v 'lib[cm].so\\|ld-linux'").out,
            "");
}

}  // namespace
}  // namespace clhunt::capture
