#include <csignal>

#include "capture/programs.hpp"
#include "tests/capture/capture_fixture.hpp"

namespace clhunt::capture {
namespace {

constexpr const char* kAddHead = "kernel void add(global int* out, global const int* in, int n) ";

TEST_F(CaptureTest, CopiesIncludesFromTheProgramsWorkingFolder) {
  run("mkdir -p app/lib");
  put("a.h", "#error the folder of clhunt\n");
  put("app/a.h", "#define A 3\n");
  put("app/lib/b.h", "#define B 4\n");
  put("app/k.cl", std::string("#include \"a.h\"\n#include <b.h>\n") + kAddHead +
                      "{ out[get_global_id(0)] = A * B * C; }\n");
  capture_unchanged("from-file app k.cl '-I . -I lib -DC=2'");
  run("rm -r app");
  EXPECT_EQ(load("add-1.cl").options, "-DC=2");
  expect_replay_passes();
}

TEST_F(CaptureTest, OptionsThatAFileMayNotHoldGoIntoTheNextCommand) {
  put("k.cl", std::string(kAddHead) + "{}\n");
  const Ran ran = capture("from-file . k.cl '-DA=1 -x clc++'");
  EXPECT_EQ(load(cases().at(0)).options, "-DA=1");
  EXPECT_THAT(ran.err, HasSubstr("may not hold the build options -x clc++"));
  EXPECT_THAT(next_command(ran), testing::EndsWith("--options '-DA=1 -x clc++'"));
}

TEST_F(CaptureTest, JoinsLinkedUnitsWithTheirHeadersAndOwnMacros) {
  capture_unchanged("linked");
  const KernelRun test = load("add-1.cl");
  EXPECT_EQ(test.route, BuildRoute::CompileThenLink);
  EXPECT_EQ(test.got.at(0).data.lane(0), 2 * 1000 + 7 + 3);
  EXPECT_THAT(run("clhunt check bug --json").out, HasSubstr("2010"));
  expect_replay_passes();
}

TEST(JoinUnits, KeepsSharedDefinitionsOnceAndPrivateNamesApart) {
  const std::string shared = "struct __attribute__((packed)) S { int a; }; constant int t[] = {1};";
  const std::string joined =
      join_units({shared + "typedef int T; static T f(); static T f() { return 1; }",
                  shared + "typedef long T; static T f(); T g() { return f(); }"});
  EXPECT_EQ(joined, shared + "typedef int T; static T f(); static T f() { return 1; }\n" +
                        " typedef long T_unit2; static T_unit2 f_unit2(); " +
                        "T_unit2 g() { return f_unit2(); }\n");
}

TEST_F(CaptureTest, FindsTheSourceOfACachedBinaryAndLeavesTheCacheAlone) {
  EXPECT_THAT(run("host cached").out, HasSubstr("building"));
  const std::string before = run("stat -c '%i %y %s' cache.bin").out;
  EXPECT_THAT(capture_unchanged("cached").out, Not(HasSubstr("building")));
  EXPECT_EQ(run("stat -c '%i %y %s' cache.bin").out, before);
  EXPECT_EQ(load("add-1.cl").route, BuildRoute::ThroughBinary);
  expect_replay_passes();

  const Ran strict = capture("cached strict");
  EXPECT_EQ(strict.status, 3);
  EXPECT_EQ(strict.out, run("host cached").out);
  EXPECT_THAT(strict.err, HasSubstr("add has no case, since its source is not known"));
}

TEST_F(CaptureTest, TheSearchForASourceReadsPlainFilesButLeavesANamedPipeToTheProgram) {
  run("host cached");
  put("add.cl", std::string(kAddHead) + "{ out[0] = 12345; }\n");
  const Ran ran =
      run("mkfifo input; timeout 60 sh -c 'echo frame > input' & "
          "timeout 60 clhunt capture --out bug -- host cached-with-input");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("frame"));
  EXPECT_THAT(load("add-1.cl").source, HasSubstr("12345"));
}

TEST_F(CaptureTest, KnowsABinaryThatTheProgramHasJustMade) {
  capture_unchanged("reloaded");
  EXPECT_THAT(load("add-1.cl").source, HasSubstr("kernel void add"));
}

TEST_F(CaptureTest, APlantedCrashInABuildIsReducedByThePrintedCommand) {
  put("k.cl", std::string(kAddHead) + "{ out[0] = n; }\n" +
                  "kernel void clear(global int* p) { p[0] = 0; }\n"
                  "kernel void spin(global uint* p, uint by) { p[1] = rotate(p[0], by); }\n");
  const Ran ran =
      run("OCL_ICD_VENDORS=$PLANTED PLANTED_FAULT=crash PLANTED_TRIGGER=rotate "
          "clhunt capture --out bug -- host from-file . k.cl ''");
  EXPECT_EQ(ran.status, 128 + SIGSEGV);
  EXPECT_THAT(ran.err, HasSubstr("bug/build.1.cl: a build was in flight"));
  const Ran reduced = run(next_command(ran));
  EXPECT_EQ(reduced.status, 0) << ran.err << reduced.err;
  EXPECT_THAT(get("build.1.reduced.cl"),
              testing::AllOf(HasSubstr("rotate"), Not(HasSubstr("= n"))));
}

}  // namespace
}  // namespace clhunt::capture
