// A name that clhunt chose never replaces a file, and no write fails unnoticed.
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;
using testing::Not;

class Results : public CommandTest {
 protected:
  void put_case(const std::string& name, const std::string& body) const {
    testcase::create_folder((folder() / name).parent_path());
    put(name, "// @global 1\n// @local 1\n// @arg o int[4] 0\nkernel void k(global int* o) {\n" +
                  body + "\n}\n");
  }
  bool has(const std::string& name) const { return std::filesystem::exists(folder() / name); }

  // Planted compilers.
  static std::string crashing_on(const std::string& word) {
    return " --jobs 1 --compiler '! grep -q " + word + " {} || kill -ABRT $$'";
  }
};

TEST_F(Results, AnExportRefusesAUsersFileAndKeepsItsOwn) {
  const std::vector<std::array<std::string, 3>> formats = {
      {"c", "app.c", "app.1.c"},
      {"markdown", "app.md", "app.1.md"},
      {"piglit", "app.piglit.cl", "app.piglit.1.cl"},
      {"sim", "app.sim.cl", "app.sim.1/app.sim.cl"}};
  for (const auto& [format, name, kept] : formats) {
    const std::string command = "clhunt export app.cl --out . --compiler ': {}' --format " + format;
    put_case("app.cl", "*o = 111;");
    put(name, "mine\n");
    const Ran refused = shell(command);
    EXPECT_EQ(refused.status, 2) << format;
    EXPECT_THAT(refused.err, HasSubstr(name));
    EXPECT_EQ(get(name), "mine\n");
    EXPECT_FALSE(has("app.sim"));

    EXPECT_EQ(shell("rm " + name + " && " + command + " && " + command).status, 0);
    EXPECT_FALSE(has(kept));
    put_case("app.cl", "*o = 222;");
    EXPECT_EQ(shell(command).status, 0);
    EXPECT_THAT(get(name), HasSubstr("*o = 222"));
    EXPECT_THAT(get(kept), HasSubstr("*o = 111"));
  }
}

TEST_F(Results, AFileThatOutNamesIsReplacedThroughItsLink) {
  put_case("app.cl", "*o = 1;");
  put("real.c", "mine\n");
  ASSERT_EQ(shell("ln -s real.c link.c && clhunt export app.cl --format c --out link.c").status, 0);
  EXPECT_TRUE(std::filesystem::is_symlink(folder() / "link.c"));
  EXPECT_THAT(get("real.c"), HasSubstr("int main"));
  put("log", "first\n");
  shell("clhunt export app.cl --format c --out /dev/stdout >> log");
  EXPECT_THAT(get("log"), testing::AllOf(testing::StartsWith("first\n"), HasSubstr("int main")));
}

TEST_F(Results, ReducingKeepsAnEarlierResult) {
  put_case("a/k.cl", "*o = clz(o[1]);");
  put_case("b/k.cl", "*o = popcount(o[1]);");
  put("k.reduced.cl", "mine\n");
  EXPECT_EQ(shell("clhunt reduce a/k.cl" + crashing_on("clz")).status, 2);
  EXPECT_EQ(get("k.reduced.cl"), "mine\n");
  ASSERT_EQ(shell("rm k.reduced.cl; clhunt reduce a/k.cl" + crashing_on("clz")).status, 0);
  const std::string first = get("k.reduced.cl");
  ASSERT_EQ(shell("clhunt reduce b/k.cl" + crashing_on("popcount")).status, 0);
  EXPECT_EQ(get("k.reduced.1.cl"), first);
  EXPECT_THAT(get("k.reduced.cl"), HasSubstr("popcount"));
  EXPECT_FALSE(has("k.reduced.2.cl"));
}

TEST_F(Results, TheWorkaroundsOfTwoRunsStayApart) {
  put_case("k.cl", "  for (int i = 0; i < 2; i++) o[i] = min(i, 1);");
  for (const std::string out : {"", " --out ."}) {
    const std::string now = out.empty() ? "k.workarounds/" : "";
    ASSERT_EQ(shell("clhunt workaround k.cl" + crashing_on("i++") + out).status, 0);
    put(now + "01-notes.patch", "--- mine\n");
    ASSERT_EQ(shell("clhunt workaround k.cl" + crashing_on("=.min") + out).status, 0);
    EXPECT_TRUE(has(now + "01-built-in.patch") && has(now + "01-notes.patch"));
    EXPECT_FALSE(has(now + "01-unroll.patch") || has(now + "01-unroll.cl"));
    EXPECT_TRUE(has(out.empty() ? "k.workarounds.1/01-unroll.patch" : "earlier.1/01-unroll.patch"));
  }
  put("01-unroll.patch", "mine\n");
  EXPECT_EQ(shell("clhunt workaround k.cl --out ." + crashing_on("i++")).status, 2);
  EXPECT_EQ(get("01-unroll.patch"), "mine\n");
  EXPECT_TRUE(has("01-built-in.patch"));
}

TEST_F(Results, AFailedWriteToStandardOutputIsStatus2) {
  put_case("k.cl", "*o = 1;");
  shell("clhunt fuzz --compiler ': {}' --count 1 --out hunt");
  for (const std::string command :
       {"export k.cl --format piglit", "check k.cl --json", "check k.cl", "report hunt --json",
        "report hunt", "generate --seed 1", "run k.cl --compiler ': {}'", "--help", "--version"}) {
    for (const char* sink : {" > /dev/full", " >&-"}) {
      const Ran ran = shell("clhunt " + command + sink);
      EXPECT_EQ(ran.status, 2) << command << sink;
      EXPECT_THAT(ran.err, HasSubstr("cannot write")) << command << sink;
    }
  }
  EXPECT_EQ(shell("set -o pipefail; clhunt generate --count 999 | head -1").status, 2);
}

TEST_F(Results, EscapesAreShownAsText) {
  const std::string name = "a\x1b[2J\xc2\x9b.cl";
  put_case(name, "*o = 1;");
  for (const std::string command : {"run a*.cl --compiler ': {}'", "report a*.cl"}) {
    const Ran ran = shell("clhunt " + command + " 2>&1");
    EXPECT_THAT(ran.out, HasSubstr("a\\x1b[2J\\x9b.cl"));
    EXPECT_THAT(ran.out, Not(HasSubstr("\x1b")));
  }
  const Ran json = shell("clhunt check a*.cl --json");
  EXPECT_EQ(json.json()["case"], name);
  EXPECT_THAT(json.out, Not(HasSubstr("\x9b")));
}

TEST_F(Results, AReportGivesTheDriverAndItsEnvironmentAndItsCommandShowsTheBug) {
  put_case("k.cl", "*o = clz(o[1]);");
  ASSERT_EQ(shell("t=(--icd $PLANTED --env PLANTED_FAULT=wrong-result --env 'ODD=*/ ?\?/');"
                  "clhunt export k.cl --format markdown --out . \"${t[@]}\" &&"
                  "clhunt export k.cl --format c --out . \"${t[@]}\"")
                .status,
            0);
  EXPECT_THAT(get("k.md"), HasSubstr("--icd " CLHUNT_PLANTED " --env PLANTED_FAULT=wrong-result"));
  for (const std::string command : {"grep -m1 '^cc ' k.md", "grep -o 'cc -pthread .*' k.c"}) {
    const Ran ran = shell("HOME=$PWD; eval \"$(" + command + ")\"");
    EXPECT_EQ(ran.status, 1) << ran.err;
    EXPECT_THAT(ran.err, HasSubstr("FAIL"));
  }
}

TEST_F(Results, APrivateFileThatIsReducedAsPlainTextStaysPrivate) {
  put("k.cl", "kernel void k(global int* o) { o[0] = 777; o[1] = 5; }\n");
  put("test.sh", "#!/bin/sh\n! grep -q @clhunt k.cl && grep -q 777 k.cl\n");
  const Ran ran = shell(
      "umask 022; chmod +x test.sh; chmod 600 k.cl; "
      "clhunt reduce k.cl --test test.sh --jobs 1 > /dev/null; stat -c %a k.reduced.cl");
  EXPECT_EQ(ran.out, "600\n") << ran.err;
}

TEST_F(Results, TheNextRunRemovesWhatAKilledOneLeftButNotWhatALiveOneUses) {
  put_case("k.cl", "*o = 1;");
  put("test.sh", "#!/bin/sh\npwd > \"$TMPDIR/used\"; sleep 2\n");
  const Ran ran = shell(
      "chmod +x test.sh; mkdir clhunt-master; clhunt reduce k.cl --test test.sh & "
      "until [ -s used ]; do sleep 0.05; done; kill -STOP $!; used=$(cat used); "
      "touch .clhunt-1.tmp; exec 8> .clhunt-2.tmp; flock 8; "
      "clhunt export k.cl --format c --out k.c; [ -d $used ] && echo live; "
      "kill -9 $!; wait; clhunt --version > /dev/null; [ -d $used ] || echo removed");
  EXPECT_EQ(ran.out, "Wrote k.c\nlive\nremoved\n");
  EXPECT_FALSE(has(".clhunt-1.tmp"));
  EXPECT_TRUE(has(".clhunt-2.tmp") && has("clhunt-master"));
}

}  // namespace
}  // namespace clhunt::tools
