// --spirv and .spv files. The planted producers assemble a fixed module, whatever the source says.

#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kModule = R"(
  OpCapability Addresses
  OpCapability Kernel
  OpMemoryModel Physical64 OpenCL
  OpEntryPoint Kernel %k "k"
  OpName %out "out"
  %int = OpTypeInt 32 0
  %void = OpTypeVoid
  %pointer = OpTypePointer CrossWorkgroup %int
  %signature = OpTypeFunction %void %pointer
  %six = OpConstant %int 6
  %k = OpFunction %void None %signature
  %out = OpFunctionParameter %pointer
  %entry = OpLabel
  OpStore %out %six
  OpReturn
  OpFunctionEnd
)";

class Spirv : public CommandTest {
 protected:
  void SetUp() override {
    put("module.txt", kModule);
    put("six.cl",
        "// @global 1\n// @local 1\n// @arg out int[1] 0\n// @expect out 6\n"
        "kernel void k(global int* out) {\n  int unused = clz(9);\n  *out = rotate(3, 1);\n}\n");
    ASSERT_EQ(shell("as() { spirv-as --target-env spv1.0 - -o $1.spv; }; as right < module.txt && "
                    "sed 's/int 6/int 7/' module.txt | as wrong && "
                    "sed 's/OpStore %out %six/OpStore %six %out/' module.txt | as invalid")
                  .status,
              0);
  }

  // `$m` is the folder with the modules.
  Ran through(const std::string& command, const std::string& producer) const {
    return shell("clhunt " + command + " --json --device clover --spirv \"m=$PWD; \"'" + producer +
                 "; : {}'");
  }
};

TEST_F(Spirv, TheDriverRunsTheProducersModule) {
  EXPECT_EQ(through("run six.cl", "cp $m/right.spv {out}").json()["outcome"], "pass");

  const nlohmann::json wrong = through("run six.cl", "cp $m/wrong.spv {out}").json();
  EXPECT_EQ(wrong["outcome"], "wrong-result");
  EXPECT_THAT(wrong["title"].get<std::string>(), HasSubstr("SPIR-V: "));
}

TEST_F(Spirv, ACrashOrAnInvalidModuleIsTheProducers) {
  const nlohmann::json crashed = through("run six.cl", "kill -SEGV $$; : {out}").json();
  EXPECT_EQ(crashed["outcome"], "crash");
  EXPECT_EQ(crashed["culprit"], "producer");

  const nlohmann::json invalid = through("run six.cl", "cp $m/invalid.spv {out}").json();
  EXPECT_EQ(invalid["outcome"], "build-error");
  EXPECT_EQ(invalid["culprit"], "producer");
  EXPECT_THAT(invalid["title"].get<std::string>(), HasSubstr("invalid module"));
}

TEST_F(Spirv, TheValidatorBesideTheProducerJudgesEvenIfItIsLastInThePath) {
  std::filesystem::create_directory(folder() / "sdk");
  put("sdk/produce", "#!/bin/sh\ncp \"$(dirname \"$0\")/../right.spv\" \"$2\"\n");
  put("sdk/spirv-val", "#!/bin/sh\necho 'error: planted complaint'; exit 1\n");
  const Ran ran = shell(
      "chmod +x sdk/*; PATH=$PATH:$PWD/sdk clhunt run six.cl --json --device clover "
      "--spirv 'produce {} {out}'");
  EXPECT_THAT(ran.json()["title"].get<std::string>(), HasSubstr("planted complaint"));
}

TEST_F(Spirv, AProducerThatWritesNoModuleIsBadUsage) {
  const Ran ran = through("run six.cl", "echo text > {out}");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("no SPIR-V binary"));
}

TEST_F(Spirv, ReductionStaysOnTheSource) {
  const Ran ran =
      through("reduce six.cl --out small.cl --jobs 1",
              "if grep -q rotate {}; then cp $m/invalid.spv {out}; else cp $m/right.spv {out}; fi");
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(get("small.cl"), testing::AllOf(HasSubstr("rotate"), Not(HasSubstr("clz"))));
}

TEST_F(Spirv, AModuleRunsWithALaunch) {
  const std::string launch = " --json --device clover --global 1 --local 1 --arg 'out int[1] 0'";
  EXPECT_EQ(shell("clhunt run right.spv" + launch).json()["outcome"], "unchecked");
  EXPECT_EQ(shell("clhunt run invalid.spv" + launch).json()["outcome"], "invalid");
  EXPECT_EQ(shell("clhunt run six.cl --module wrong.spv --json --device clover").json()["outcome"],
            "wrong-result");
  EXPECT_EQ(shell("clhunt run six.cl --module right.spv --json --device pocl").json()["outcome"],
            "unsupported");
}

TEST_F(Spirv, ATruncatedModuleIsBadInput) {
  const Ran ran = shell("head -c 42 right.spv > cut.spv; clhunt run cut.spv --device clover");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("cut.spv"));
}

}  // namespace
}  // namespace clhunt::tools
