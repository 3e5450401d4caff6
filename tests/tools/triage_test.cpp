// The morning after a campaign. Every compiler here is planted.
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

class MorningAfter : public CommandTest {
 protected:
  MorningAfter() { plant("rotate switch"); }

  // The compiler crashes on kernels that hold one of these words.
  void plant(const std::string& words) const {
    put("cc", "for word in " + words +
                  "; do\n"
                  "  if grep -q $word $1; then echo \"LLVM ERROR: planted $word\" >&2; kill -ABRT "
                  "$$; fi\n"
                  "done\n");
  }
  Ran fuzz(const std::string& options = "--out hunt") const {
    return shell(
        "clhunt fuzz --compiler \"sh $PWD/cc {}\" --seed 1 --count 40 --no-steer "
        "--no-reduce --jobs 1 --json " +
        options);
  }
  static nlohmann::json finding_on(const Ran& ran, const std::string& word) {
    for (const nlohmann::json report = ran.json();
         const nlohmann::json& finding : report["findings"]) {
      if (finding["title"].get<std::string>().ends_with(word)) return finding;
    }
    throw std::runtime_error("no finding on " + word + " in " + ran.out + ran.err);
  }
  static std::string id_of(const Ran& ran, const std::string& word) {
    return finding_on(ran, word)["id"];
  }
};

TEST_F(MorningAfter, MarksKeepFindingsOutOfTheExitStatusAndSurviveAMerge) {
  const Ran night = fuzz();
  const std::string rotate = id_of(night, "rotate");
  const std::string other = id_of(night, "switch");
  EXPECT_EQ(finding_on(night, "rotate")["status"], "open");
  EXPECT_EQ(finding_on(night, "rotate")["severity"], "serious");
  ASSERT_EQ(shell("clhunt triage hunt " + rotate.substr(0, 6) +
                  " --as known --note $'see <b>12\\n// @arg'")
                .status,
            0);
  EXPECT_EQ(fuzz().status, 1);
  ASSERT_EQ(shell("clhunt triage hunt " + other + " --as duplicate --of " + rotate).status, 0);

  const Ran resumed = fuzz();
  EXPECT_EQ(resumed.status, 0);
  EXPECT_EQ(shell(finding_on(resumed, "rotate")["command"]).status, 1);
  EXPECT_THAT(get("hunt/report/index.html"), HasSubstr("see &lt;b&gt;12"));
  for (const Ran& ran : {resumed, shell("clhunt merge hunt --out all --json")}) {
    EXPECT_EQ(finding_on(ran, "rotate")["note"], "see <b>12\n// @arg");
    EXPECT_EQ(finding_on(ran, "switch")["duplicate_of"], rotate);
  }

  shell("clhunt triage all " + other + " --as ignored; clhunt triage hunt " + rotate +
        " --as open");
  const Ran merged = shell("clhunt merge hunt --out all --json");
  EXPECT_EQ(finding_on(merged, "switch")["status"], "ignored");
  EXPECT_EQ(finding_on(merged, "rotate")["status"], "open");
}

TEST_F(MorningAfter, ABadMarkChangesNothing) {
  const Ran night = fuzz();
  const std::string id = id_of(night, "rotate");
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {id + " nothing --as known", "names no finding"},
           {id + " --as done", "--as takes"},
           {id + " --as known --of " + id, "--of goes with"},
           {id + " --as duplicate --of " + id, "duplicate of itself"}}) {
    const Ran ran = shell("clhunt triage hunt " + words);
    EXPECT_EQ(ran.status, 2) << words;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  EXPECT_EQ(finding_on(shell("clhunt report hunt --json"), "rotate")["status"], "open");
}

TEST_F(MorningAfter, AMarkTravelsThroughACorpusToTheNextCampaign) {
  const Ran night = fuzz("--out hunt --corpus kept");
  const std::string id = id_of(night, "rotate");
  shell("clhunt triage hunt " + id + " " + id_of(night, "switch") +
        " --as known --note tracker/12");
  EXPECT_THAT(shell("cat kept/*rotate*").out,
              testing::AllOf(HasSubstr("@finding " + id), HasSubstr("@status known"),
                             HasSubstr("tracker/12")));
  const Ran next = fuzz("--out again --corpus kept");
  EXPECT_EQ(next.status, 0);
  EXPECT_EQ(finding_on(next, "rotate")["note"], "tracker/12");

  shell("clhunt corpus add by_hand hunt/findings/" + id + "/case.cl --compiler \"sh $PWD/cc {}\"");
  EXPECT_THAT(shell("cat by_hand/*").out,
              testing::AllOf(HasSubstr("@finding " + id), HasSubstr("tracker/12")));
}

TEST_F(MorningAfter, ResumingOnARebuiltCompilerSaysWhatIsFixed) {
  const std::string id = id_of(fuzz(), "rotate");
  plant("");
  const Ran mended = fuzz();
  EXPECT_EQ(mended.status, 0);
  EXPECT_THAT(mended.err, HasSubstr(id + " is fixed"));
  EXPECT_EQ(finding_on(mended, "rotate")["status"], "fixed");

  plant("rotate switch");
  const Ran broken = fuzz();
  EXPECT_EQ(broken.status, 1);
  EXPECT_THAT(broken.err, HasSubstr(id + " fails again"));
  EXPECT_EQ(finding_on(broken, "rotate")["status"], "open");
}

TEST_F(MorningAfter, ThePrintedCommandFinishesTheUnreducedFindings) {
  const Ran night = fuzz("--out 'the hunt' --timeout 20 --profile control");
  const std::string command = night.json()["finish"].at(0);
  EXPECT_THAT(night.err, HasSubstr(command));
  const Ran finished = shell(command + " --json");
  EXPECT_EQ(finding_on(finished, "switch")["reduced"], true);
  EXPECT_EQ(finished.json()["tests"], 40);
  EXPECT_THAT(finished.json()["finish"], testing::IsEmpty());
  EXPECT_THAT(fuzz("--out 'the hunt' --profile control").err, testing::Not(HasSubstr("last ran")));
}

}  // namespace
}  // namespace clhunt::tools
