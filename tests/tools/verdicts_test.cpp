// What `run` and `check` say of a case, and whom they blame.
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

class Verdicts : public CommandTest {
 protected:
  Ran run(const std::string& text, const std::string& options = "") const {
    put("k.cl", text);
    return shell("clhunt run k.cl --icd $PLANTED --json " + options);
  }
  static std::string one_item(const std::string& header, const std::string& body) {
    return header + "// @global 1\nkernel void k(global int* out) {\n" + body + "\n}\n";
  }
};

TEST_F(Verdicts, APassSaysHowManyValuesWereCompared) {
  const Ran ran = run(one_item("", "out[0] = 1; out[1] = native_sin(1.0f); out[2] = 3;"));
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.json()["verdict"], "defined");
  EXPECT_EQ(ran.json()["written"], 3);
  EXPECT_EQ(ran.json()["compared"], 2);
}

TEST_F(Verdicts, NothingComparedIsUnchecked) {
  for (const char* body : {"*out = native_sin(1.0f);", "", R"(printf("%a\n", 1.0f);)"}) {
    const Ran ran = run(one_item("", body));
    EXPECT_EQ(ran.json()["outcome"], "unchecked") << body;
    EXPECT_EQ(ran.status, 3);
  }
  EXPECT_THAT(shell("clhunt run k.cl --icd $PLANTED").out, testing::HasSubstr("printed: 0x1"));
  EXPECT_EQ(shell("clhunt run k.cl --icd $PLANTED --exit-mode bisect").status, 0);
}

TEST_F(Verdicts, APlantedWrongResultShowsBesideAnOpenBranch) {
  const Ran ran =
      run(one_item("// @arg out int[2] 0\n", "if (native_sin(1.0f) > 0) out[0] = 1; out[1] = 6;"),
          "--env PLANTED_FAULT=wrong-result");
  EXPECT_EQ(ran.json()["outcome"], "wrong-result");
}

TEST_F(Verdicts, TheDriverIsNotBlamedForTheCase) {
  for (const std::string& text :
       {one_item("// @arg out int[1] 0\n// @expect out 5\n", "*out = 4;"),
        one_item("// @arg out int[1] 0\n// @expect out 99\n", "*out = native_sin(1.0f);"),
        one_item("// @printed \"b\"\n", R"(printf("a\n");)"),
        one_item("// @options -Werror\n", "out[0] == 1; *out = 1;")}) {
    const Ran ran = run(text);
    EXPECT_EQ(ran.json()["outcome"], "invalid") << text;
    EXPECT_EQ(ran.status, 2);
  }
}

TEST_F(Verdicts, NorForAMacroOfItsOwn) {
  const Ran ran =
      run(one_item("", "#ifdef POCL_DEVICE_ADDRESS_BITS\n*out = 1;\n#else\n*out = 2;\n#endif"));
  EXPECT_EQ(ran.json()["outcome"], "unchecked");
  EXPECT_THAT(ran.json()["title"].get<std::string>(),
              testing::HasSubstr("POCL_DEVICE_ADDRESS_BITS"));
}

TEST_F(Verdicts, NorForALaunchThatWasGuessed) {
  const Ran ran = run("kernel void k(global int* out) { *out = get_global_id(0); }");
  EXPECT_EQ(ran.json()["outcome"], "unchecked");
  EXPECT_THAT(ran.json()["title"].get<std::string>(), testing::HasSubstr("data race"));
  const Ran check = shell("clhunt check k.cl --json");
  EXPECT_EQ(check.status, 3);
  EXPECT_EQ(check.json()["inferred"], true);
}

TEST_F(Verdicts, CheckTakesTheMacrosOfATarget) {
  put("k.cl",
      "#ifdef cl_khr_spir\n#define N 1\n#endif\nkernel void k(global int* out) { *out = N; }");
  EXPECT_EQ(shell("clhunt check k.cl").status, 3);
  EXPECT_EQ(shell("clhunt check k.cl --icd $PLANTED").status, 0);
}

TEST_F(Verdicts, FoldersAndFilesAreTakenKernelByKernel) {
  shell("mkdir pile");
  put("pile/two.cl",
      "kernel void a(global int* p) { *p = 1; } kernel void b(global int* p) { *p = 2; }");
  put("pile/header.cl", "int twice(int x) { return 2 * x; }");
  const Ran both = shell("clhunt run pile --icd $PLANTED");
  EXPECT_EQ(both.status, 0);
  EXPECT_THAT(both.out, testing::AllOf(testing::HasSubstr("two.cl#a: pass"),
                                       testing::HasSubstr("two.cl#b: pass")));
  EXPECT_EQ(shell("clhunt check pile missing.cl").status, 2);
  put("pile/unset.cl", "kernel void k(global int* p) { int a; *p = a; }");
  EXPECT_EQ(shell("clhunt check missing.cl pile").status, 1);
  EXPECT_EQ(shell("clhunt run missing.cl pile --icd $PLANTED --env PLANTED_FAULT=crash").status, 1);
}

}  // namespace
}  // namespace clhunt::tools
