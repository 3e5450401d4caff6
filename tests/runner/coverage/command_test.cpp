#include "tests/runner/coverage/test_cache.hpp"
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

class CoverageCommand : public CommandTest {
 protected:
  CoverageCommand() { runner::coverage::use_test_cache(); }
};

nlohmann::json last_object(const Ran& ran) {
  return nlohmann::json::parse(ran.out.substr(ran.out.rfind('\n', ran.out.size() - 2) + 1));
}

TEST_F(CoverageCommand, NamesWhatTheBaselineDoesNotReach) {
  // The planted crash comes before the compiler starts, which keeps the second set cheap.
  const std::string target = " --icd $PLANTED --env PLANTED_FAULT=crash --env PLANTED_TRIGGER=bad";
  testcase::create_folder(folder() / "good");
  put("good/k.cl", kPlainKernel);
  put("bad.cl", std::string(kPlainKernel) + "// bad\n");
  const Ran saved = shell("clhunt coverage good --save good.json --json" + target);
  ASSERT_EQ(saved.status, 0) << saved.err;
  const nlohmann::json good = last_object(saved);
  EXPECT_GT(good["functions"], 5000);
  EXPECT_GT(good["blocks"], good["functions"]);

  const Ran compared =
      shell("clhunt coverage bad.cl --baseline good.json --save bad.json" + target);
  EXPECT_EQ(compared.status, 0) << compared.err;
  EXPECT_THAT(compared.out, HasSubstr("new blocks, crash: SIGSEGV"));
  EXPECT_THAT(compared.out,
              testing::ContainsRegex(
                  "\n  clhunt::planted::planted_crash \\(libplanted.so[^\n]*, by bad.cl"));

  const Ran reversed = shell("clhunt coverage good.json --baseline bad.json --json");
  EXPECT_THAT(reversed.out, HasSubstr("{\"function\":\"clang::"));
  EXPECT_THAT(reversed.out, Not(HasSubstr("planted_crash")));
  EXPECT_EQ(last_object(reversed)["blocks"], good["blocks"]);
  EXPECT_GT(last_object(reversed)["missed_functions"], 0);
  const Ran both =
      shell("clhunt coverage good.json --baseline bad.json --baseline good.json --json");
  EXPECT_EQ(both.json()["new_blocks"], 0);

  const Ran elsewhere = shell("clhunt coverage bad.cl --baseline good.json --device pocl");
  EXPECT_EQ(elsewhere.status, 2);
  EXPECT_THAT(elsewhere.err, HasSubstr("good.json was measured on"));
}

TEST_F(CoverageCommand, SaysOnceThatACompilerCannotBeMeasured) {
  put("k.cl", kPlainKernel);
  const Ran ran = shell("clhunt coverage k.cl k.cl --compiler 'true {}' --json");
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("offline compiler"));
  EXPECT_EQ(std::ranges::count(ran.err, '\n'), 1);
  EXPECT_TRUE(ran.json()["blocks"].is_null());
}

TEST_F(CoverageCommand, RefusesBadFilesBeforeAnythingRuns) {
  put("k.cl", kPlainKernel);
  put("cut.json", "{\"clhunt_reach\":1,\"libraries\":[{");
  for (const auto& [arguments, message] : {std::pair{"--save k.cl", "is not a coverage file"},
                                           {"--save nowhere/a.json", "cannot write"},
                                           {"--baseline cut.json", "damaged coverage file"},
                                           {"--baseline nothing", "does not exist"}}) {
    const Ran ran = shell(std::string("clhunt coverage k.cl --device pocl ") + arguments);
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, HasSubstr(message));
  }
  EXPECT_EQ(get("k.cl"), kPlainKernel);
}

}  // namespace
}  // namespace clhunt::tools
