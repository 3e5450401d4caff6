#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

// A compiler with a planted crash, which only its pass `gvn` shows. It leaves a dump on request.
constexpr const char* kCompilerToExplain = R"(
number=0
for pass in sroa gvn dce; do
  number=$((number + 1))
  [ $number -le ${LIMIT:-9} ] && [ "$SKIP" != $pass ] || continue
  echo "BISECT: running pass ($number) $pass on k" >&2
  [ -z "$DUMP" ] || cp "$1" before-$pass.ll
  [ $pass != gvn ] || [ -n "$SAFE" ] || ! grep -q 111 "$1" || kill -SEGV $$
done
)";

class Explain : public CommandTest {
 protected:
  Explain() {
    put("cc.sh", kCompilerToExplain);
    put("table.json", R"([{"driver": "cc.sh", "switches": ["USELESS=1", "SAFE=1"],
        "bisect": {"limit": "LIMIT={}", "disable": "SKIP={}"},
        "dump": {"settings": ["DUMP=1"], "files": ["*.ll"]}}])");
    put("bad.cl", case_of("*o = 111;"));
  }
  static std::string case_of(const std::string& body) {
    return "// @global 1\n// @local 1\n// @arg o int[2] 0\nkernel void k(global int* o) { " + body +
           " }\n";
  }
  Ran on_compiler(const std::string& command) const {
    return shell("CLHUNT_SWITCHES=table.json clhunt " + command +
                 " --compiler \"sh $PWD/cc.sh {}\"");
  }
  bool has(const std::string& name) const { return std::filesystem::exists(folder() / name); }
};

TEST_F(Explain, GivesTheCuresThePassAndTheDumpsOfAPlantedCrash) {
  const Ran ran = on_compiler("explain bad.cl --json");
  ASSERT_EQ(ran.status, 0) << ran.err;
  const nlohmann::json told = ran.json();
  EXPECT_EQ(told["outcome"], "crash");
  EXPECT_EQ(told["severity"], "serious");
  EXPECT_EQ(told["cures"], nlohmann::json({"SAFE=1", "SKIP=gvn"}));
  EXPECT_EQ(told["does_not_cure"][0], "USELESS=1");
  EXPECT_EQ(told["pass"], "gvn");
  EXPECT_EQ(told["dumps"].size(), 2U);
  EXPECT_THAT(get("bad.explained/dumps/before-gvn.ll"), testing::HasSubstr("111"));
  EXPECT_THAT(get(told["file"]), testing::HasSubstr("// @pass gvn\n"));

  EXPECT_THAT(
      on_compiler("export bad.cl --format markdown").out,
      testing::AllOf(testing::HasSubstr("**serious**"), testing::HasSubstr("SAFE=1\nSKIP=gvn"),
                     testing::HasSubstr("pass gvn alone"), testing::HasSubstr("DUMP=1"),
                     testing::HasSubstr("clhunt explain --gdb bad.cl --compiler")));
}

TEST_F(Explain, TouchesNothingThatIsInItsFolder) {
  put("case.cl", "mine\n");
  put("dumps.1", "mine too\n");
  EXPECT_EQ(on_compiler("explain bad.cl --out . --json").json()["file"], "./case.2.cl");
  EXPECT_EQ(get("case.cl") + get("dumps.1"), "mine\nmine too\n");
  EXPECT_EQ(on_compiler("explain bad.cl --out case.cl").status, 2);
}

TEST_F(Explain, HasNothingToSayWhereTheDriverIsNotAtFault) {
  put("good.cl", case_of("*o = 1;"));
  const Ran passed = on_compiler("explain good.cl --json --repeat 2");
  EXPECT_EQ(passed.status, 3);
  EXPECT_EQ(passed.json()["severity"], nullptr);
  EXPECT_EQ(passed.json()["cures"], nlohmann::json::array());
  EXPECT_FALSE(has("good.explained"));

  put("wild.cl", case_of("o[2] = 1;"));
  const Ran invalid = shell("clhunt explain wild.cl --icd $PLANTED --json");
  EXPECT_EQ(invalid.status, 2);
  EXPECT_EQ(invalid.json()["outcome"], "invalid");
}

TEST_F(Explain, TakesNoLuckyRunOfAPlantedFlakyCrashForACure) {
  // Each worker survives its first build, and not its second.
  const nlohmann::json told = shell(
                                  "clhunt explain bad.cl --icd $PLANTED --env PLANTED_FAULT=crash "
                                  "--env PLANTED_AFTER=1 --json")
                                  .json();
  EXPECT_EQ(told["outcome"], "crash");
  EXPECT_EQ(told["runs"], 2 * told["failures"].get<int>());
  EXPECT_EQ(told["cures"], nlohmann::json::array());
  EXPECT_THAT(told["does_not_cure"], testing::Contains("-cl-opt-disable"));
}

TEST_F(Explain, ItsCommandStopsGdbInAPlantedCrash) {
  const Ran ran = shell(
      "clhunt explain bad.cl --icd $PLANTED --env PLANTED_FAULT=crash --env \"ODD=a 'b\" --json");
  ASSERT_EQ(ran.status, 0) << ran.err;
  const Ran debugged = shell("echo backtrace | " + ran.json()["debugger"].get<std::string>());
  EXPECT_THAT(debugged.out,
              testing::ContainsRegex("received signal SIGSEGV.*#0 +0x[^\n]*planted_crash"))
      << debugged.err;
}

TEST_F(Explain, NotesInACorpusChangeNoOtherLine) {
  ASSERT_EQ(shell("mkdir r").status, 0);
  const std::string header = "// mine\n// @clhunt 1\n// @title Mine\n";
  put("r/a.cl", header + case_of("*o = 111;"));
  put("r/b.cl", header + case_of("o[1] = 1111;"));
  put("r/c.cl", header + case_of("*o = 1;"));
  const Ran ran = on_compiler("corpus explain r");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, testing::ContainsRegex("same bug as +r/a.cl"));
  EXPECT_THAT(get("r/a.cl"),
              testing::AllOf(testing::StartsWith(header + "// @severity serious\n"),
                             testing::EndsWith("// @pass gvn\n" + case_of("*o = 111;"))));
  EXPECT_EQ(get("r/c.cl"), header + case_of("*o = 1;"));
  EXPECT_EQ(shell("rm r/[bc].cl; clhunt corpus list r --json").json()["cures"],
            nlohmann::json({"SAFE=1", "SKIP=gvn"}));
}

}  // namespace
}  // namespace clhunt::tools
