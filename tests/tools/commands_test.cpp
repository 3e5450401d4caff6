#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;
using Commands = CommandTest;

TEST_F(Commands, EachHelpHasAnExample) {
  for (const std::string name : {"devices", "generate", "check", "run", "reduce", "workaround",
                                 "fuzz", "report", "merge", "corpus add", "export"}) {
    EXPECT_THAT(shell("clhunt " + name + " --help").out, HasSubstr("Example:\n  clhunt " + name));
  }
}

TEST_F(Commands, BadUsageGivesStatusTwoAndNamesTheCause) {
  put("k.cl", kPlainKernel);
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"frobnicate", "not a command"},
      {"run missing.cl", "missing.cl"},
      {"run k.cl --timeout soon", "--timeout: 'soon' is not a duration"},
      {"run k.cl --device nonesuch", "matches no device"},
      {"generate --count -1", "--count"},
      {"generate --profile nonesuch", "stencil"},
      {"fuzz --out x --shard 3/2", "--shard"},
      {"fuzz --out /dev/null/x --device pocl", "/dev/null/x"},
      {"report .", "holds no campaign"},
  };
  for (const auto& [arguments, cause] : rows) {
    const Ran ran = shell("clhunt " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.err, HasSubstr(cause));
    EXPECT_EQ(ran.out, "");
  }
}

TEST_F(Commands, CheckGivesTheOutputOrTheFaultyLine) {
  put("k.cl", kPlainKernel);
  const Ran defined = shell("clhunt check k.cl --global 2 --arg 'out int[2] 0' --json");
  EXPECT_EQ(defined.status, 0);
  EXPECT_EQ(defined.json()["expect"]["out"], nlohmann::json({"6", "6"}));
  const Ran undefined = shell("clhunt check k.cl --global 3 --arg 'out int[2] 0' --json");
  EXPECT_EQ(undefined.status, 1);
  EXPECT_EQ(undefined.json()["verdict"], "undefined");
  EXPECT_EQ(undefined.json()["line"], 1);
}

TEST_F(Commands, RunTakesAPlainKernelAndSaysWhatItChose) {
  put("it's a $(kernel).cl", kPlainKernel);
  const Ran ran = shell("clhunt run ./*.cl --json");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("Using "), HasSubstr("@global")));
  for (const char* key :
       {"case", "target", "outcome", "phase", "signature", "title", "frames", "log"})
    EXPECT_TRUE(ran.json().contains(key)) << key;
  EXPECT_EQ(ran.json()["outcome"], "pass");
}

TEST_F(Commands, ExitModesSuitBisectAndCVise) {
  put("k.cl", kPlainKernel);
  const std::string crash = "clhunt run k.cl --icd $PLANTED --env PLANTED_FAULT=crash ";
  EXPECT_EQ(shell(crash).status, 1);
  EXPECT_EQ(shell(crash + "--exit-mode interesting").status, 0);
  EXPECT_EQ(shell(crash + "--exit-mode interesting --signature other").status, 1);
  EXPECT_EQ(shell(crash + "--exit-mode bisect --outcome hang").status, 125);
  EXPECT_EQ(shell(crash + "--exit-mode bisect --no-such-flag").status, 128);
}

// Each commit of this "driver" is the planted one's settings; one in the middle does not load.
TEST_F(Commands, GitBisectLandsOnThePlantedFault) {
  put("k.cl", kPlainKernel);
  const Ran ran = shell(R"(
    set -e
    git init -q driver && cd driver && git config user.name test && git config user.email test@localhost
    commit() { echo "$2" > settings; git add settings; git commit -q --allow-empty -m "$1"; }
    commit first ''; commit second ''; commit third ''
    commit broken '--env PLANTED_REAL=missing.so'; commit mended ''
    for name in guilty later last; do commit $name '--env PLANTED_FAULT=crash'; done
    git bisect start HEAD HEAD~7 > /dev/null
    git bisect run bash -c 'clhunt run ../k.cl --icd $PLANTED $(cat settings) --exit-mode bisect' >&2
    git log -1 --format=%s refs/bisect/bad; git bisect log | grep '^# skip')");
  EXPECT_THAT(ran.out, testing::MatchesRegex("guilty\n# skip: .* broken\n")) << ran.err;
}

TEST_F(Commands, GenerateWritesTheSameCasesWithTheirOutput) {
  EXPECT_EQ(
      shell("clhunt generate --seed 7 --count 3 --out a && clhunt generate --seed 8 > b.cl").status,
      0);
  EXPECT_EQ(get("a/seed-000008.cl"), get("b.cl"));
  EXPECT_THAT(get("b.cl"), HasSubstr("// @expect "));
}

using Listing = CommandTest;

TEST_F(Listing, ShowsADriverWithTwoNamesOnce) {
  const Ran ran = shell(
      "mkdir none && cp $PLANTED . && ln -s libplanted.so libplanted.so.1 && OCL_ICD_VENDORS=none "
      "OCL_ICD_FILENAMES=./libplanted.so:./libplanted.so.1 clhunt devices | grep -c Planted");
  EXPECT_EQ(ran.out, "1\n") << ran.err;
}

using Checking = CommandTest;

TEST_F(Checking, GoesOnAfterAFileThatItCannotRead) {
  put("good.cl", kPlainKernel);
  const Ran ran = shell("clhunt check missing.cl good.cl");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("missing.cl"));
  EXPECT_THAT(ran.out, HasSubstr("good.cl: defined"));
}

}  // namespace
}  // namespace clhunt::tools
