#include "tests/capture/capture_fixture.hpp"

namespace clhunt::capture {
namespace {

TEST_F(CaptureTest, KeepsTheFirstLaunchWithItsInputsAndOutputs) {
  const Ran ran = capture_unchanged("plain");
  EXPECT_THAT(cases(), ElementsAre("add-1.cl"));
  const KernelRun test = load("add-1.cl");
  EXPECT_TRUE(test.launch.has_null_local());
  EXPECT_EQ(data(test, "out").lane(9), 9);
  EXPECT_EQ(data(test, "in").lane(9), 1009);
  EXPECT_EQ(data(test, "n").lane(0), 7);
  ASSERT_EQ(test.got.size(), 1);
  EXPECT_EQ(test.got[0].data.lane(9), 9 + 1009 + 7);
  EXPECT_TRUE(test.expectations.empty());
  EXPECT_THAT(ran.err, HasSubstr("hold the application's data"));
  EXPECT_EQ(run("find bug -perm /077").out, "");
  EXPECT_EQ(run(next_command(ran)).status, 0);
}

TEST_F(CaptureTest, TakesTypesFromBehindMacrosTypedefsAndCasts) {
  capture_unchanged("typed");
  const KernelRun test = load("scale-1.cl");
  for (const char* name : {"out", "in", "raw", "by"})
    EXPECT_EQ(data(test, name).type, NumericType{Scalar::Float}) << name;
  EXPECT_EQ(std::get<LocalArg>(find_argument(test, "tile")->value), (LocalArg{{Scalar::Float}, 8}));
  EXPECT_EQ(data(test, "absent").count, 0);
  EXPECT_EQ(data(test, "shift").type, (NumericType{Scalar::Float, 3}));
  EXPECT_EQ(test.launch, (Launch{{16, 16}, {4, 2}, {5, 0}}));
  expect_replay_passes();
}

TEST_F(CaptureTest, RecordsImagesWithoutTheirPitchAndSamplers) {
  capture_unchanged("images");
  const KernelRun test = load("shift-1.cl");
  EXPECT_EQ(data(test, "from").lane(4 * 16), 32);
  EXPECT_EQ(std::get<SamplerArg>(find_argument(test, "how")->value).addressing, Addressing::Clamp);
  EXPECT_EQ(test.got.at(0).data.lane(4 * (2 * 16 + 2)), 33);
  expect_replay_passes();
}

TEST_F(CaptureTest, KeepsArgumentsThatOverlapInOneMemory) {
  capture_unchanged("overlaps", "--launch 1 --launch 2 --launch 3 --launch 4");
  EXPECT_THAT(get("bug/add-1.cl"), HasSubstr("@arg in int[1024] view=out\n"));
  EXPECT_THAT(get("bug/add-2.cl"), HasSubstr("@arg out int[256] view=in+2048\n"));
  EXPECT_THAT(get("bug/add-3.cl"), HasSubstr("@arg in int[512] view=out+1024 file="));
  EXPECT_THAT(get("bug/add-4.cl"), Not(HasSubstr("view=")));
  EXPECT_EQ(data(load("add-3.cl"), "in").lane(256 + 1), 513 + 2);
  EXPECT_EQ(data(load("add-4.cl"), "out").lane(0), 768);
  expect_replay_passes();
}

TEST_F(CaptureTest, SeesEachWayInWhichABufferChanges) {
  std::string options;
  for (int number = 1; number <= 8; ++number) options += " --launch " + std::to_string(number);
  capture_unchanged("changes", options);
  for (int number = 1; number <= 8; ++number)
    EXPECT_EQ(data(load("add-" + std::to_string(number) + ".cl"), "in").lane(0), 100 * number);
}

TEST_F(CaptureTest, SeesAWriteThroughAConstPointer) {
  capture("casts-const-away", "--launch 2");
  EXPECT_EQ(data(load("bump-2.cl"), "p").lane(0), 1);
}

TEST_F(CaptureTest, FollowsClonesAndTasks) {
  capture_unchanged("clones");
  const KernelRun test = load("add-1.cl");
  EXPECT_EQ(data(test, "n").lane(0), 1);
  EXPECT_EQ(test.launch, (Launch{{1}, {1}}));
  EXPECT_EQ(run("ls bug/clhunt-data | wc -l").out, "2\n") << "the two inputs are equal";
}

TEST_F(CaptureTest, NamesAnSvmPointer) {
  const Ran ran = capture("svm");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("its argument in is an SVM pointer"));
}

TEST_F(CaptureTest, ALaunchThatIsRefusedIsNotTheFirst) {
  const Ran ran = capture_unchanged("refused");
  EXPECT_THAT(ran.err, HasSubstr("launch 2 of add failed with CL_INVALID_WORK_GROUP_SIZE"));
  EXPECT_THAT(ran.err, HasSubstr("launch 3 of add, with its outputs"));
}

}  // namespace
}  // namespace clhunt::capture
