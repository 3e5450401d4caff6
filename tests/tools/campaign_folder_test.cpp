// `merge` and resume keep everything. Every compiler here is planted.
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class CampaignFolder : public CommandTest {
 protected:
  // The compiler crashes on kernels that hold $BUG.
  nlohmann::json fuzz(const std::string& options) const {
    const Ran ran = shell(
        R"(clhunt fuzz --compiler 'if grep -q "$BUG" {}; then echo "LLVM ERROR: planted $BUG" >&2; kill -ABRT $$; fi')"
        " --no-steer --no-reduce --jobs 1 --json " +
        options);
    EXPECT_LE(ran.status, 1) << ran.err;
    return ran.json();
  }
  nlohmann::json merge(const std::string& inputs) const {
    const Ran ran = shell("clhunt merge --out all --json " + inputs);
    EXPECT_EQ(ran.status, 0) << ran.err;
    return ran.json();
  }
  void expect_commands_to_fail(const nlohmann::json& campaign) const {
    for (const nlohmann::json& finding : campaign["findings"])
      EXPECT_EQ(shell(finding["command"]).status, 1) << finding["command"];
  }
  // Written by clhunt 0.1.0: seed 1, 6 tests with BUG=switch, and 8 with BUG=rotate.
  void copy_format_1() const {
    ASSERT_EQ(shell("cp -r " CLHUNT_SOURCE_DIR "/tests/tools/format_1/* .").status, 0);
  }
};

TEST_F(CampaignFolder, AnotherEnvironmentIsAnotherTarget) {
  fuzz("--env BUG=nothing_ --seed 1 --count 2 --out a");
  fuzz("--env BUG=kernel --env X=1 --seed 1 --count 2 --out b");
  fuzz("--env BUG=kernel --seed 1 --count 2 --out c");
  fuzz("--env X=1 --env BUG=kernel --seed 9 --count 3 --out d");
  const nlohmann::json all = merge("a b c d");
  EXPECT_THAT(all["targets"], SizeIs(3));
  EXPECT_THAT(all["findings"], SizeIs(2));
  EXPECT_EQ(all["tests"], 9);
  expect_commands_to_fail(all);
  EXPECT_EQ(merge("d c b a all"), all);
}

TEST_F(CampaignFolder, CopiesThatGrewApartKeepAllAndCountTheirCommonPastOnce) {
  fuzz("--env BUG=kernel --seed 1 --count 3 --out a");
  shell("cp -r a b; cp -r a c");
  merge("a");
  fuzz("--env BUG=kernel --seed 100 --count 5 --out a");
  fuzz("--env BUG=void --count 7 --out b");
  fuzz("--env BUG=kernel --count 4 --out c");
  for (const char* inputs : {"a b c", "c", "b a"}) {
    const nlohmann::json all = merge(inputs);
    EXPECT_EQ(all["tests"], 3 + 2 + 4 + 1);
    ASSERT_THAT(all["findings"], SizeIs(2));
    EXPECT_EQ(all["findings"][0]["hits"], 3 + 2 + 1);
    EXPECT_EQ(all["findings"][1]["hits"], 4);
    EXPECT_THAT(all["damage"], IsEmpty());
  }
}

TEST_F(CampaignFolder, ShardsTogetherRunTheTestsOfTheWholeCampaign) {
  fuzz("--env BUG=kernel --seed 10 --count 4 --out whole");
  fuzz("--env BUG=kernel --seed 10 --count 2 --shard 1/2 --out a");
  fuzz("--env BUG=kernel --seed 10 --count 2 --shard 2/2 --out b");
  const auto cases_in = [&](const std::string& folders) {
    return shell("find " + folders +
                 " -name 'original*' -o -name 'seed-*' | xargs cksum | cut -d' ' -f1 | sort")
        .out;
  };
  EXPECT_EQ(std::ranges::count(cases_in("whole"), '\n'), 4);
  EXPECT_EQ(cases_in("a b"), cases_in("whole"));
  const nlohmann::json all = merge("a b");
  EXPECT_EQ(all["tests"], 4);
  ASSERT_THAT(all["findings"], SizeIs(1));
  EXPECT_EQ(all["findings"][0]["hits"], 4);
}

TEST_F(CampaignFolder, AnEmptiedDatabaseIsRefusedAndTheOtherShardsAreMerged) {
  const std::string kept = fuzz("--env BUG=kernel --count 1 --out a")["findings"][0]["case"];
  const std::string before = get(kept);
  fuzz("--env BUG=void --count 1 --out b");
  for (const char* damage : {": > a/campaign.sqlite", "rm a/campaign.sqlite"}) {
    shell(damage);
    for (const std::string command :
         {"report a", "fuzz --compiler ': {}' --count 1 --out a", "merge a b --out all"}) {
      const Ran ran = shell("clhunt " + command);
      EXPECT_EQ(ran.status, 2) << command;
      EXPECT_THAT(ran.err, HasSubstr("a/campaign.sqlite is missing or empty")) << command;
    }
  }
  EXPECT_EQ(get(kept), before);
  EXPECT_THAT(shell("clhunt report all --json").json()["findings"], SizeIs(1));
}

TEST_F(CampaignFolder, ALostCaseIsNamedAndTheRestIsReported) {
  const std::string spoilt = fuzz("--env BUG=kernel --count 1 --out a")["findings"][0]["case"];
  const std::string deleted = fuzz("--env BUG=void --count 2 --out a")["findings"][1]["id"];
  fuzz("--env BUG=global --count 3 --out a");
  put(spoilt, "// @clhunt 1\n// @arg (\n");
  shell("rm -r a/findings/" + deleted);
  for (const nlohmann::json& seen : {shell("clhunt report a --json").json(), merge("a")}) {
    ASSERT_THAT(seen["findings"], SizeIs(3));
    EXPECT_THAT(seen["damage"].dump(), testing::AllOf(HasSubstr(spoilt), HasSubstr(deleted)));
    EXPECT_TRUE(seen["findings"][1]["command"].is_null());
    expect_commands_to_fail({{"findings", {seen["findings"][0], seen["findings"][2]}}});
  }
  EXPECT_THAT(shell("clhunt report a").err, HasSubstr(deleted));
  EXPECT_THAT(get("a/report/index.html"), HasSubstr("has lost its case"));

  // The next hit gives the finding a case again.
  const nlohmann::json resumed = fuzz("--env BUG=void --count 4 --out a");
  expect_commands_to_fail(resumed);
  EXPECT_EQ(resumed["findings"][0]["case"], spoilt);
  EXPECT_THAT(get(spoilt + ".damaged"), HasSubstr("@arg ("));
}

TEST_F(CampaignFolder, ResumingMarksWhatTheCorpusHasGained) {
  const nlohmann::json finding = fuzz("--env BUG=kernel --count 1 --out a")["findings"][0];
  std::string add = finding["command"];
  add = "clhunt corpus add kept" + add.substr(10, add.find(" --repeat") - 10);
  ASSERT_THAT(shell(add).out, HasSubstr("added"));
  EXPECT_EQ(fuzz("--env BUG=kernel --count 1 --out a --corpus other")["findings"][0]["known"],
            false);
  EXPECT_EQ(fuzz("--env BUG=kernel --count 1 --out a --corpus kept")["findings"][0]["known"], true);
}

TEST_F(CampaignFolder, AReportDoesNotReplaceAUsersPage) {
  shell("mkdir -p a/report; echo mine > a/report/index.html");
  EXPECT_EQ(shell("clhunt fuzz --compiler ': {}' --count 1 --out a").status, 2);
  EXPECT_EQ(get("a/report/index.html"), "mine\n");
}

TEST_F(CampaignFolder, Format1OpensWhole) {
  copy_format_1();
  const std::string database = get("hunt/campaign.sqlite");
  for (const nlohmann::json& seen :
       {shell("clhunt report hunt --json").json(), shell("clhunt report merged --json").json(),
        merge("hunt merged"), shell("clhunt merge hunt --out merged --json").json()}) {
    EXPECT_EQ(seen["tests"], 14);
    EXPECT_THAT(seen["targets"], SizeIs(2));
    EXPECT_THAT(seen["damage"], IsEmpty());
    ASSERT_THAT(seen["findings"], SizeIs(1));
    EXPECT_EQ(seen["findings"][0]["id"], "18165d5562");
    EXPECT_EQ(seen["findings"][0]["reduced"], true);
    expect_commands_to_fail(seen);
  }
  EXPECT_EQ(get("hunt/campaign.sqlite"), database);
}

TEST_F(CampaignFolder, Format1ResumesAndMergesWithItsEarlierSelf) {
  copy_format_1();
  const nlohmann::json resumed = fuzz("--env BUG=switch --count 16 --out hunt");
  EXPECT_EQ(resumed["seed"], 1);
  ASSERT_THAT(resumed["targets"], SizeIs(2));
  EXPECT_EQ(resumed["targets"][0]["tests"], 8);
  EXPECT_THAT(resumed["findings"].dump(), HasSubstr("18165d5562"));
  EXPECT_EQ(merge("merged hunt")["tests"], 16);
}

TEST_F(CampaignFolder, SlurmPassesOptionsOnAndAsksNoGpuForTheMerge) {
  put("sbatch", "#!/bin/sh\necho \"[$SBATCH_GRES] $*\" >> calls; echo 7\n");
  const Ran ran = shell("chmod +x sbatch; PATH=$PWD:$PATH SBATCH_GRES=gpu:1 " CLHUNT_SOURCE_DIR
                        "/tools/slurm.sh -c8 --gpus=1 --account=a 2 hunt --time 1h");
  ASSERT_EQ(ran.status, 0) << ran.err;
  const std::string calls = get("calls");
  EXPECT_THAT(calls,
              testing::ContainsRegex(R"(^\[gpu:1\] .* -c8 --gpus=1 --account=a /dev/stdin)"));
  EXPECT_THAT(calls.substr(calls.find('\n')),
              testing::AllOf(HasSubstr("[] "), HasSubstr("afterany:7"), HasSubstr("--account=a"),
                             testing::Not(HasSubstr("gpu"))));
}

}  // namespace
}  // namespace clhunt::tools
