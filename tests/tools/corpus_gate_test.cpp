// `corpus check` as a gate in CI: green must mean tested.
#include "corpus/folder.hpp"
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kCompiler = " --compiler './cc {}'";
constexpr const char* kPocl = " --icd libpocl.so.2";
constexpr const char* kAborts = "kill -ABRT $$";

class CorpusGate : public CommandTest {
 protected:
  void SetUp() override {
    put("good.cl", kPlainKernel);
    plant_compiler("exit 0");
  }

  void plant_compiler(const std::string& body) const {
    put("cc", "#!/bin/sh\n" + body + '\n');
    std::filesystem::permissions(folder() / "cc", std::filesystem::perms::owner_all);
  }

  void add(const std::string& arguments) const {
    const Ran added = shell("clhunt corpus add r " + arguments);
    ASSERT_EQ(added.status, 0) << added.err;
  }

  Ran check(const std::string& arguments) const {
    return shell("clhunt corpus check r --json --junit junit.xml" + arguments);
  }

  void edit(const std::string& expression) const { shell("sed -i '" + expression + "' r/*.cl"); }
};

TEST_F(CorpusGate, AFailureWithoutARecordIsRedUntilItIsRecorded) {
  add(std::string("good.cl") + kPocl);
  EXPECT_EQ(check(kCompiler).status, 0);
  plant_compiler(kAborts);
  const Ran unrecorded = check(kCompiler);
  EXPECT_EQ(unrecorded.status, 1);
  EXPECT_EQ(unrecorded.json()["change"], "not-recorded");
  EXPECT_THAT(get("junit.xml"), HasSubstr("failures=\"1\""));
  check(kCompiler + std::string(" --record"));
  EXPECT_EQ(check(kCompiler).status, 0);
  EXPECT_EQ(check(kCompiler + std::string(" --env A=1")).status, 1);
}

TEST_F(CorpusGate, ACompilerIsOneDriverHoweverItsPathIsSpelt) {
  add(std::string("good.cl") + kCompiler);
  plant_compiler(kAborts);
  const Ran checked = check(" --compiler \"$PWD/cc {}\"");
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(checked.json()["change"], "newly-fails");
}

TEST_F(CorpusGate, ACompilerThatBuiltACaseCannotCallItUnsupported) {
  put("double.cl",
      "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
      "kernel void k(global double* out) { out[get_global_id(0)] = 2.5; }\n");
  add(std::string("double.cl") + kCompiler);
  plant_compiler("exit 1");
  const Ran checked = check(kCompiler);
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(checked.json()["outcome"], "build-error");
}

TEST_F(CorpusGate, ACaseThatNoLongerRunsIsNotGreen) {
  add(std::string("good.cl") + kPocl);
  edit("1a // @requires cl_none");
  EXPECT_EQ(check(kPocl).status, 1);
  check(kPocl + std::string(" --record"));
  const Ran nothing = check(kPocl);
  EXPECT_EQ(nothing.status, 3);
  EXPECT_THAT(nothing.err, HasSubstr("nothing was tested"));
  EXPECT_THAT(get("junit.xml"), HasSubstr("errors=\"1\""));

  edit("/@requires/d; s/= 6;/= ;/");
  EXPECT_EQ(check(kPocl).status, 2);
  edit("s/@outcome unsupported/@outcome pass/");
  EXPECT_EQ(check(kPocl).status, 1);
}

TEST_F(CorpusGate, AFlakyFailureIsRepeatedByItsRate) {
  plant_compiler(kAborts);
  add(std::string("good.cl") + kCompiler);
  EXPECT_THAT(shell("clhunt corpus list r").out, Not(HasSubstr(" runs")));
  plant_compiler("exit 0");
  EXPECT_EQ(check(kCompiler).json()["runs"], 12);
  edit("/@outcome/s|$| 5/25|");
  const nlohmann::json fixed = check(kCompiler).json();
  EXPECT_EQ(fixed["change"], "fixed");
  EXPECT_EQ(fixed["runs"], 44);

  // Planted: one run in two. To miss it in 44 runs is out of the question.
  plant_compiler(std::string("[ $(od -An -N1 -tu1 /dev/urandom) -lt 128 ] || ") + kAborts);
  EXPECT_EQ(check(kCompiler).json()["outcome"], "crash");
  shell(std::string("for try in $(seq 60); do rm -r r; clhunt corpus add r good.cl") + kCompiler +
        "; grep -q '\" [0-9]*/[0-9]*$' r/* && break; done");
  EXPECT_THAT(shell("clhunt corpus list r").out, HasSubstr("crash in 5 of "));
}

TEST_F(CorpusGate, AWrongExpectationIsNotKept) {
  const std::string launch = "// @global 1\n// @arg out int[1] 0\n";
  put("wrong.cl", launch + "// @expect out 5\n" + kPlainKernel);
  put("right.cl", launch + "// @expect out 6\n" + kPlainKernel);
  EXPECT_EQ(shell(std::string("clhunt corpus add r wrong.cl") + kPocl).status, 2);
  add(std::string("right.cl right.cl") + kPocl);
  EXPECT_THAT(shell("cat r/*").out, AllOf(HasSubstr("@expect out 6"), Not(HasSubstr("out 5"))));
  EXPECT_EQ(corpus::list_case_files(folder() / "r").size(), 1);

  // A pass is never recorded in a file that expects something else.
  edit("s/@expect out 6/@expect out 5/; /@outcome/d");
  add(std::string("right.cl") + kPocl);
  EXPECT_THAT(shell("cat $(grep -l 'out 5' r/*)").out,
              AllOf(HasSubstr("out 5"), Not(HasSubstr("@outcome"))));
}

TEST_F(CorpusGate, TheCompilerGetsTheAuthorsBytes) {
  put("source", "// \xcf\xf0\xee\r\nkernel void k(global int* p) {\u00a0*p = 1; }\n// no end");
  shell("{ echo '// @global 1'; cat source; } > a.cl");
  plant_compiler("cmp \"$1\" '" + (folder() / "source").string() + "'");
  add(std::string("a.cl") + kCompiler);
  EXPECT_EQ(check(kCompiler).json()["outcome"], "pass");
}

TEST_F(CorpusGate, NamesCannotSteerTheTerminalAndLostOutputIsAnError) {
  add(std::string("good.cl") + kCompiler);
  shell("mv r/*.cl $'r/\\e[2Ja.cl'");
  for (const std::string command : {"list r", "check r --compiler './cc {}'"}) {
    EXPECT_THAT(shell("clhunt corpus " + command).out, HasSubstr("r/\\x1b[2Ja.cl"));
    EXPECT_EQ(shell("clhunt corpus " + command + " > /dev/full").status, 2);
  }
}

TEST_F(CorpusGate, OpensACorpusThatRelease1810d48Wrote) {
  shell("cp -r '" CLHUNT_SOURCE_DIR "/tests/tools/corpus-1810d48' r");
  const Ran listed = shell("clhunt corpus list r --json");
  EXPECT_EQ(listed.status, 0) << listed.err;
  EXPECT_EQ(std::ranges::count(listed.out, '\n'), 9);
  EXPECT_EQ(shell("clhunt corpus list r | grep -c '^  '").out, "13\n");

  plant_compiler(std::string("! grep -q '32 - n' \"$1\" || ") + kAborts);
  const Ran compiled = check(" --compiler \"$PWD/cc {}\"");
  EXPECT_EQ(compiled.status, 0) << compiled.out;
  EXPECT_THAT(compiled.out, HasSubstr("\"driver\":\"./cc {}\""));

  shell("rm r/*.clapi");  // whose threads may meet a race in the driver
  const Ran ran = check(kPocl);
  EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
}

}  // namespace
}  // namespace clhunt::tools
