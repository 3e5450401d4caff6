// Mutants, the pool and coverage in `clhunt fuzz`.

#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

class Mutate : public CommandTest {
 protected:
  int pool_size(const std::string& campaign) const {
    return std::stoi(shell("find " + campaign + "/pool -name '*.cl' | wc -l").out);
  }
};

TEST_F(Mutate, TakesAFolderAsItIsAndListsWhatItLeavesOut) {
  std::filesystem::create_directories(folder() / "app/deeper");
  put("app/scale.h", "#define SCALED(x) ((x) * FACTOR)\n");
  put("app/two.cl",
      "#include \"scale.h\"\n"
      "kernel void scale(global uint* p) { p[get_global_id(0)] = SCALED(p[get_global_id(0)]); }\n"
      "kernel void spin(global uint* p) { p[get_global_id(0)] = rotate(p[get_global_id(0)], 3u); "
      "}\n");
  put("app/deeper/broken.cl", "kernel void k(global int* p) { p[0] = undeclared; }\n");
  const Ran ran = shell(
      "clhunt fuzz --mutate app --options -DFACTOR=3u --seed 1 --count 20 --jobs 1 --no-reduce "
      "--out hunt --json --compiler '! grep -q \"void spin\" {} || kill -SEGV $$'");
  ASSERT_EQ(ran.status, 1) << ran.err;
  const nlohmann::json summary = ran.json();
  EXPECT_GT(summary["targets"][0]["mutants"], 0);
  EXPECT_THAT(summary["left_out"].dump(),
              testing::AllOf(HasSubstr("broken.cl"), HasSubstr("undeclared"),
                             testing::Not(HasSubstr("two.cl"))));
}

TEST_F(Mutate, ThePoolResumesAndJoinsInAMerge) {
  const std::string fuzz = "clhunt fuzz --compiler ': {}' --jobs 1 --json ";
  ASSERT_EQ(shell(fuzz + "--seed 1 --count 20 --out a").status, 0);
  const int early = pool_size("a");
  const Ran resumed = shell(fuzz + "--seed 1 --count 160 --out a");
  EXPECT_GT(early, 0);
  EXPECT_GT(pool_size("a"), early);
  EXPECT_GT(resumed.json()["targets"][0]["mutants"], 0);
  EXPECT_TRUE(resumed.json()["targets"][0]["blocks"].is_null());

  ASSERT_EQ(shell(fuzz + "--seed 5000 --count 20 --out b; clhunt merge a b a --out all").status, 0);
  EXPECT_EQ(pool_size("all"), pool_size("a") + pool_size("b"));
}

TEST_F(Mutate, ACampaignCountsBlocksAndPlotsThem) {
  const Ran ran = shell(
      "clhunt fuzz --device pocl --profile idioms --seed 1 --count 2 --jobs 1 --out hunt --json");
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_GT(ran.json()["targets"][0]["blocks"], 10'000);
  EXPECT_THAT(get("hunt/report/index.html"), HasSubstr("blocks"));
}

TEST_F(Mutate, ADriverThatObjectsToBreakpointsIsFuzzedWithout) {
  const Ran ran = shell(
      "clhunt fuzz --icd $PLANTED --env PLANTED_FAULT=object-to-breakpoints --profile idioms "
      "--seed 1 --count 2 --jobs 1 --out hunt --json 2> log");
  EXPECT_EQ(ran.status, 0) << get("log");
  EXPECT_EQ(shell("grep -c 'without coverage' log").out, "1\n");
  EXPECT_EQ(ran.json()["tests"], 2);
}

// The compiler has one bug on its usual path, and another behind a switch.
TEST_F(Mutate, AFindingKeepsASwitchOnlyIfItNeedsIt) {
  put("switches.json", R"([{"driver": "sh", "paths": ["OTHER_PATH=1"]}])");
  put("cc",
      "die() { echo \"LLVM ERROR: planted $1\" >&2; kill -ABRT $$; }\n"
      "test $(wc -l < $1) -gt 1 || exit 0\n"
      "if test -n \"$OTHER_PATH\" && grep -q for $1; then die behind; fi\n"
      "if grep -q while $1; then die everywhere; fi\n");
  const Ran ran = shell(
      "CLHUNT_SWITCHES=switches.json clhunt fuzz --compiler \"sh $PWD/cc {}\" --seed 1 --count 60 "
      "--jobs 1 --no-steer --no-reduce --out hunt --json");
  const nlohmann::json findings = ran.json()["findings"];
  ASSERT_EQ(findings.size(), 2U) << ran.out;
  for (const nlohmann::json& finding : findings) {
    const bool is_behind = finding["title"].get<std::string>().find("behind") != std::string::npos;
    EXPECT_EQ(finding["switches"].size(), is_behind ? 1U : 0U);
    EXPECT_EQ(shell(finding["command"].get<std::string>() + " --json").json()["signature"],
              finding["signature"]);
  }
}

}  // namespace
}  // namespace clhunt::tools
