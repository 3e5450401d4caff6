#include "testcase/api/model.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;
using HostApi = CommandTest;

std::string flaw_in(const std::string& calls) {
  const auto flaw = api::find_flaw(
      api::parse_host_run(
          "host-api\nq0 = queue\nq1 = queue out-of-order\nb9 = buffer size=8 copy-host-ptr\n"
          "thread\nb0 = buffer size=8 copy-host-ptr\n" +
              calls,
          1)
          .program);
  return flaw ? flaw->reason : "valid";
}

std::string planted_always(const std::string& fault) {
  return " --icd $PLANTED --env PLANTED_ONE_IN=1 --env PLANTED_FAULT=" + fault;
}

TEST(ApiModel, TellsValidProgramsFromInvalidOnes) {
  const std::string halves =
      "b1 = buffer size=8192\nb2 = sub-buffer b1 size=4096\nb3 = sub-buffer b1 size=4096 "
      "offset=4096\n";
  const std::string chain = "e0 = user-event\ne1 = user-event\n";
  const std::vector<std::pair<std::string, std::string>> programs = {
      {"write q0 b0 size=8\nread q0 b0 size=8", "valid"},
      {"write q1 b0 size=8\nread q1 b0 size=8", "nothing orders it"},
      {"read q1 b0 size=8\nwrite q1 b0 size=8", "nothing orders it"},
      {"write q1 b0 size=8\nbarrier q1\nread q1 b0 size=8", "valid"},
      {"write q1 b0 size=8\nmarker q1\nread q1 b0 size=8", "nothing orders it"},
      {"write q0 b0 size=8 blocking\nread q1 b0 size=8", "nothing orders it"},
      {"e0 = write q0 b0 size=8\nread q1 b0 size=8 after=e0", "must be flushed"},
      {"e0 = write q0 b0 size=8\nflush q0\nread q1 b0 size=8 after=e0", "valid"},
      {"b1 = sub-buffer b0 size=4\nwrite q1 b1 size=4\nread q1 b0 size=8", "nothing orders it"},
      {halves + "write q1 b2 size=4\nwrite q1 b3 size=4", "valid"},
      {halves + "write q0 b3 size=4096\nkernel q0 b2 from=b3 size=4", "valid"},
      {halves + "write q0 b2 size=4096\nwrite q0 b3 size=4096\nread q0 b1 size=8", "valid"},
      {halves + "write q0 b3 size=4096\nread q0 b2 size=8", "nothing has written"},
      {halves + "write q0 b3 size=4096\nkernel q0 b1 from=b3 size=4", "overlap"},
      {halves + "write q1 b2 size=4\nmap q1 b3 size=4 for-write", "nothing orders it"},
      {"copy q0 b0 from=b0 from-offset=4 size=4", "valid"},
      {"copy q0 b0 from=b0 from-offset=3 size=4", "overlap"},
      {"b1 = buffer size=8\nwrite q0 b1 size=7\nread q0 b1 size=8", "nothing has written"},
      {"b1 = buffer size=8\nwrite q0 b1 offset=2 size=5\nread q0 b1 offset=3 size=4", "valid"},
      {"b1 = buffer size=8\nwrite q0 b1 size=3 rows=2 pitch=4\nread q0 b1 size=7",
       "nothing has written"},
      {"b1 = buffer size=5000000000\nwrite q0 b1 offset=4999999992 size=8", "valid"},
      {"b1 = buffer size=5000000000\nwrite q0 b1 size=100000000", "at most 64 MiB"},
      {"b1 = buffer size=5000000000\nkernel q0 b1 from=b0 offset=4999999992 size=8", "first 4 GiB"},
      {"e0 = user-event callback\nrelease e0 after=e0\nset e0", "valid"},
      {"e0 = user-event\nrelease e0 after=e0\nset e0\nwait e0", "no event e0"},
      {"e0 = user-event\nrelease e0 after=e0\nrelease e0 after=e0", "released twice"},
      {chain + "release e1 after=e0", "before it is set"},
      {chain + "set e1 after=e0\nset e0\nwait e1\nrelease b0", "valid"},
      {chain + "set e1 after=e0\nset e0\nrelease b0", "must be set first"},
      {chain + "set e0 after=e1", "older"},
      {"e0 = marker q0\ne1 = user-event\nset e1 after=e0", "must be flushed"},
      {"e0 = marker q0\nrelease b0 after=e0\ne1 = user-event", "while it is unset"},
      {"b1 = buffer size=8 svm\nwrite q0 b1 size=8\nfinish q0\nrelease b1", "valid"},
      {"b1 = buffer size=8 svm\nwrite q0 b1 size=8\nrelease b1", "has waited"},
      {"b1 = buffer size=8 svm\ncopy q0 b1 from=b0 size=8", "between SVM and a buffer"},
      {"context", "first call"},
      {"read q0 b0 offset=1 size=8", "past the end"},
      {"write q0 b9 size=8", "shared"},
      {"map q0 b0 size=8 for-read\nunmap q0 b0", "has not waited"},
      {"map q0 b0 size=8 for-write blocking\nread q0 b0 size=8", "is mapped"},
      {"map q0 b0 size=8 for-read blocking", "still mapped"},
      {"e0 = user-event\nread q0 b0 size=8 blocking after=e0\nset e0", "must be set first"},
      {"release b0\nread q0 b0 size=8", "no buffer b0"},
      {"b1 = buffer size=8 read-only\nkernel q0 b1 from=b0 size=8", "may not write"},
  };
  for (const auto& [calls, verdict] : programs)
    EXPECT_THAT(flaw_in(calls), HasSubstr(verdict)) << calls;
}

TEST(ApiModel, KeepsContextsApart) {
  const auto reason = [](const std::string& calls) {
    const auto flaw =
        api::find_flaw(api::parse_host_run("host-api\nq0 = queue\nthread\ncontext\nq1 = queue\n"
                                           "b0 = buffer size=8 copy-host-ptr\n" +
                                               calls,
                                           1)
                           .program);
    return flaw ? flaw->reason : "valid";
  };
  EXPECT_THAT(reason("read q0 b0 size=8"), HasSubstr("no queue q0"));
  EXPECT_THAT(reason("kernel q1 b0 from=b0 size=8"), HasSubstr("needs a build"));
  EXPECT_EQ(reason("build\nkernel q1 b0 from=b0 size=8"), "valid");
}

TEST(ApiModel, KnowsWhenTheDriverMustBeDoneWithHostMemory) {
  const api::HostProgram program = api::with_completions(
      api::parse_host_run(
          "host-api\nq0 = queue out-of-order\nb0 = buffer size=8 copy-host-ptr\nthread\n"
          "read q0 b0 size=8\ne0 = read q0 b0 size=8\nwait e0\nfinish q0\n",
          1)
          .program);
  EXPECT_THAT(program.threads[0].calls[2].completes, testing::ElementsAre(1));
  EXPECT_THAT(program.threads[0].calls[3].completes, testing::ElementsAre(0));
}

TEST_F(HostApi, GeneratesOnlyValidProgramsThatReadBackUnchanged) {
  ASSERT_EQ(shell("clhunt generate --mode api --all-features --count 100 --out cases").status, 0);
  EXPECT_EQ(shell("clhunt check cases/*.clapi").status, 0);
  for (const auto& file : std::filesystem::directory_iterator(folder() / "cases")) {
    const Case test = testcase::parse_case(testcase::read_file(file));
    EXPECT_EQ(api::format_program(*test.host()), test.source());
  }
}

TEST_F(HostApi, NamesTheLineOfABadProgramAndNeverRunsIt) {
  put("typo.clapi", "host-api\nthread\n  q0 = queue sideways\n");
  const Ran typo = shell("clhunt check typo.clapi");
  EXPECT_EQ(typo.status, 2);
  EXPECT_THAT(typo.err, HasSubstr("line 3: queue does not take 'sideways'"));
  put("bad.clapi", "host-api\nthread\n  finish q0\n");
  const auto result = shell("clhunt run bad.clapi --icd $PLANTED --no-oracle --json").json();
  EXPECT_EQ(result["outcome"], "invalid");
  EXPECT_EQ(result["title"], "line 3: there is no queue q0");
}

TEST_F(HostApi, SeesPlantedFaults) {
  put("case.clapi",
      "host-api repeat=400\nq0 = queue\nthread copies=4\n  b0 = buffer size=99 copy-host-ptr\n"
      "  read q0 b0 size=99 blocking callback\n");
  const std::vector<std::pair<std::string, std::string>> outcomes = {
      {"none", "pass"},
      {"threaded-create", "crash"},
      {"short-read", "wrong-result"},
      {"doubled-callback", "api-error"},
      {"lost-callback", "api-error"}};
  for (const auto& [fault, outcome] : outcomes)
    EXPECT_EQ(shell("clhunt run case.clapi --json" + planted_always(fault)).json()["outcome"],
              outcome)
        << fault;
}

TEST_F(HostApi, ReducesAndExportsAPlantedFault) {
  put("case.clapi",
      "host-api repeat=3 delays=5\nq4 = queue profiling\nthread\n  b1 = buffer size=999 "
      "use-host-ptr\n"
      "  e1 = fill q4 b1 size=8 width=4\n  read q4 b1 size=999 after=e1 callback\nthread\n  churn "
      "size=9\n");
  ASSERT_EQ(shell("clhunt reduce case.clapi --jobs 1" + planted_always("short-read")).status, 0);
  EXPECT_EQ(
      testcase::parse_case(get("case.reduced.clapi")).source(),
      "host-api\nq0 = queue\nthread\n  b0 = buffer size=64 copy-host-ptr\n  read q0 b0 size=64\n");
  const Ran exported = shell(
      "clhunt export case.reduced.clapi --format c --out bug.c && cc -pthread bug.c -lOpenCL && "
      "OCL_ICD_VENDORS=$PLANTED PLANTED_FAULT=short-read PLANTED_ONE_IN=1 POCL_CACHE_DIR=$PWD "
      "./a.out");
  EXPECT_EQ(exported.status, 1);
  EXPECT_THAT(exported.err, HasSubstr("FAIL: a read gave wrong data"));
}

TEST_F(HostApi, RunsAndExportsCallbacksSvmAndASecondContext) {
  put("case.clapi",
      "host-api repeat=2\nthread\n  context\n  build\n  q0 = queue\n"
      "  b0 = buffer size=64 svm\n  b1 = buffer size=100000000\n  write q0 b0 size=64 data=1\n"
      "  fill q0 b0 size=8 width=4\n  copy q0 b0 from=b0 offset=32 size=16\n"
      "  map q0 b0 size=40 for-read for-write blocking\n  unmap q0 b0\n"
      "  e0 = kernel q0 b1 from=b0 offset=99999936 size=64\n  flush q0\n  e1 = user-event\n"
      "  e2 = read q0 b1 offset=99999936 size=64 after=e1\n  set e1 after=e0\n  wait e2\n"
      "  release b1 after=e2\n");
  EXPECT_EQ(shell("clhunt run case.clapi --json" + planted_always("none")).json()["outcome"],
            "pass");
  EXPECT_EQ(shell("clhunt run case.clapi --json" + planted_always("short-read")).json()["outcome"],
            "wrong-result");
  const Ran exported = shell(
      "clhunt export case.clapi --format c --out case.c && "
      "cc -Wall -Werror -DRUNS=1 -pthread case.c -lOpenCL && "
      "OCL_ICD_VENDORS=$PLANTED POCL_CACHE_DIR=$PWD ./a.out");
  EXPECT_EQ(exported.status, 0) << exported.err;
}

TEST_F(HostApi, FuzzingFindsALateWriteOnce) {
  const Ran ran = shell(
      "clhunt fuzz --mode api --profile async-write --seed 1 --count 2 --jobs 1 --no-reduce "
      "--no-coverage "
      "--out hunt" +
      planted_always("async-write"));
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("SIGSEGV"));
  EXPECT_EQ(shell("ls hunt/findings/*/case.clapi | wc -l").out, "1\n");
}

}  // namespace
}  // namespace clhunt::tools
