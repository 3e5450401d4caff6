#include <unistd.h>

#include <csignal>

#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

// The start of a command whose compiler accepts the one-line kernels that probe for features.
const std::string kFuzzWithCompiler =
    "clhunt fuzz --compiler 'test $(wc -l < {}) -gt 1 || exit 0; ";

class Fuzz : public CommandTest {};

TEST_F(Fuzz, FindsReducesAndKeepsThePlantedStencilCrash) {
  const std::string target = " --icd $PLANTED --env PLANTED_FAULT=stencil-crash";
  const Ran ran = shell(
      "clhunt fuzz --profile stencil --seed 1 --count 16 --jobs 1 --out hunt --corpus kept --json "
      "--no-coverage" +
      target);
  ASSERT_EQ(ran.status, 1) << ran.err;
  const nlohmann::json finding = ran.json()["findings"].at(0);
  EXPECT_EQ(ran.json()["tests"], 16);
  EXPECT_THAT(finding["title"].get<std::string>(), HasSubstr("planted_crash"));
  EXPECT_EQ(finding["reduced"], true);
  EXPECT_THAT(get(finding["case"]),
              testing::AllOf(HasSubstr("float8"),
                             testing::ContainsRegex("(for|while|do)\\b.*(for|while|do)\\b")));
  EXPECT_EQ(shell(finding["command"].get<std::string>() + " --json").json()["signature"],
            finding["signature"]);
  EXPECT_EQ(shell("clhunt report hunt --json").json()["findings"], ran.json()["findings"]);
  EXPECT_THAT(shell("clhunt corpus check kept" + target).out, HasSubstr("still fails"));

  const Ran next_night = shell(
      "clhunt fuzz --profile stencil --seed 1 --count 16 --jobs 1 --out again --corpus kept "
      "--json --no-coverage" +
      target);
  EXPECT_EQ(next_night.json()["findings"].at(0)["known"], true);
}

// The planted fault spoils the first buffer of any program that holds the word.
TEST_F(Fuzz, AWrongResultStartsFromTheSliceOfItsOutput) {
  std::filesystem::create_directory(folder() / "kernels");
  put("kernels/two.cl",
      "// @global 1\n// @local 1\n// @arg a int[1] 0\n// @arg b int[4] 1 2 3 4\n"
      "kernel void k(global int* a, global int* b) {\n  int x = clz(5);\n  a[0] = x;\n"
      "  b[0] = hadd(b[1], b[2]) + rotate(b[2], b[3]) + mul_hi(b[1], b[3]);\n}\n");
  const Ran ran = shell(
      "clhunt fuzz --mutate kernels --seed 1 --count 1 --no-reduce --out hunt --json "
      "--no-coverage --icd $PLANTED "
      "--env PLANTED_FAULT=wrong-result --env PLANTED_TRIGGER=clz");
  ASSERT_EQ(ran.status, 1) << ran.err;
  EXPECT_THAT(get(ran.json()["findings"].at(0)["case"]),
              testing::AllOf(HasSubstr("clz"), testing::Not(HasSubstr("hadd"))));
}

TEST_F(Fuzz, ResumesAfterAKillAndLosesNoFinding) {
  const std::string command =
      "exec clhunt fuzz --compiler 'sleep 0.05; ! grep -q switch {} || kill -SEGV $$' --seed 1 "
      "--count 300 --no-reduce --out hunt --json";
  {
    process::Child first(script(command));
    std::string said;
    ASSERT_TRUE(comes_true(first, [&] {
      return (said += first.take_stderr()).find("Found") != std::string::npos;
    })) << said;
  }
  const nlohmann::json before = shell("clhunt report hunt --json").json();
  const nlohmann::json after = shell(command).json();
  EXPECT_EQ(after["tests"], 300);
  EXPECT_EQ(after["findings"].size(), 1U);
  EXPECT_EQ(after["findings"].at(0)["id"], before["findings"].at(0)["id"]);
}

// The compiler crashes in its first run only. It can write nowhere but in its scratch folder.
TEST_F(Fuzz, AFailureThatDoesNotComeBackIsKeptAsUnconfirmed) {
  const Ran ran =
      shell(kFuzzWithCompiler +
            "test -e '$PWD'/go && exit; touch began; "
            "until test -e '$PWD'/go; do sleep 0.05; done; kill -SEGV $$; : {}' "
            "--timeout 500 --seed 5 --count 1 --out hunt --json & "
            "until find . -name began | grep -q .; do sleep 0.05; done; touch go; wait $!");
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(ran.json()["targets"][0]["unconfirmed"], 1);
  EXPECT_THAT(
      shell("cat hunt/unconfirmed/*-seed-5-*.cl").out,
      testing::AllOf(HasSubstr("once, on"), HasSubstr("SIGSEGV"), HasSubstr("kernel void")));
}

// Leaving out features stands for a generator that has changed.
TEST_F(Fuzz, ResumingRunsTheTestThatWasInFlightAndNotItsSeed) {
  const auto kernel_in_flight = [&](const std::string& options) {
    return shell(kFuzzWithCompiler +
                 "cp {} part; mv part seen; sleep 100' --timeout 500 "
                 "--seed 1 --count 1 --jobs 1 " +
                 options +
                 " > /dev/null & "
                 "until find . -name seen -exec cat {} + | grep .; do sleep 0.05; done; kill $!; "
                 "wait $!")
        .out;
  };
  const std::string first = kernel_in_flight("--out hunt");
  EXPECT_EQ(kernel_in_flight("--out hunt --without vectors,structs,loops,branches"), first);
  EXPECT_NE(kernel_in_flight("--out other --without vectors,structs,loops,branches"), first);
}

TEST_F(Fuzz, PausesADeviceThatStopsAnswering) {
  const Ran ran = shell(
      "clhunt fuzz --compiler 'test ! -e '$PWD'/gone || kill -SEGV $$; : {}' --jobs 1 --out hunt "
      "--json 2> log & "
      "until clhunt report hunt --json 2> /dev/null | grep -q '\"tests\":[1-9]'; do sleep 0.1; "
      "done; touch gone; "
      "until grep -q pausing log; do sleep 0.1; done; kill $!; wait $!");
  EXPECT_EQ(ran.status, 0) << get("log");
  EXPECT_THAT(ran.json()["findings"], testing::IsEmpty());
}

TEST_F(Fuzz, LeavesNoProcessBehind) {
  for (const int signal : {SIGINT, SIGKILL}) {
    process::Child clhunt(
        script("exec clhunt fuzz --icd $PLANTED --env PLANTED_FAULT=daemon --jobs 1 --out hunt "
               "--no-coverage"));
    // A supervisor, its worker, and a grandchild that has left their session.
    ASSERT_TRUE(comes_true(clhunt, [&] { return sandboxed_processes() >= 3; }));
    ::kill(clhunt.pid(), signal);
    EXPECT_TRUE(comes_true(clhunt, [&] { return clhunt.status() && sandboxed_processes() == 0; }))
        << signal;
  }
}

TEST_F(Fuzz, TheReportShowsHostileTextAsTextInABrowser) {
  if (shell("command -v chromium").status != 0) GTEST_SKIP() << "chromium is not in PATH";
  shell(
      R"(clhunt fuzz --compiler 'echo "<img id=hostile src=x>" >&2; kill -ABRT $$; : {}' --count 1 --no-reduce --out hunt)");
  const std::string page =
      shell(std::string("HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run "
                        "--disable-background-networking --disable-component-update --disable-sync "
                        "--user-data-dir=browser ") +
            (::geteuid() == 0 ? "--no-sandbox " : "") +
            "--dump-dom file://$PWD/hunt/report/index.html")
          .out;
  EXPECT_THAT(page, HasSubstr("&lt;img id=hostile src=x&gt;"));
  EXPECT_THAT(page, testing::Not(HasSubstr("<img")));
  EXPECT_THAT(page, HasSubstr("<span class=\"keyword\">kernel</span>"));
}

TEST_F(Fuzz, KeepsTheEarlierKernelsThatAFailureNeeds) {
  const Ran ran = shell(
      "clhunt fuzz --profile stencil --seed 1 --count 7 --jobs 1 --no-reduce --out hunt --json "
      "--no-coverage --icd $PLANTED --env PLANTED_FAULT=crash --env PLANTED_AFTER=1");
  ASSERT_EQ(ran.status, 1) << ran.err;
  const nlohmann::json finding = ran.json()["findings"].at(0);
  EXPECT_THAT(get(finding["case"]), HasSubstr("// @earlier"));
  EXPECT_THAT(finding["command"].get<std::string>(), HasSubstr("--repeat"));
  EXPECT_EQ(shell(finding["command"].get<std::string>() + " --json").json()["signature"],
            finding["signature"]);
}

TEST_F(Fuzz, NeverRunsAnIllDefinedEarlierKernel) {
  put("case.cl",
      std::string("// @earlier \"kernel void k(global int* p) { p[-1] = 0; }\"\n") + kPlainKernel);
  const Ran ran = shell("clhunt run case.cl --icd $PLANTED");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("earlier case 1 is not known to be well defined"));

  put("case.cl", std::string("// @earlier \"// @options -Xclang -load\"\n") + kPlainKernel);
  EXPECT_THAT(shell("clhunt run case.cl --no-oracle --icd $PLANTED").err, HasSubstr("-Xclang"));
}

}  // namespace
}  // namespace clhunt::tools
