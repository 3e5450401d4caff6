#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

class SecondOpinion : public CommandTest {
 protected:
  // The oracle does not model `long long`.
  void put_unjudged(const std::string& body) const {
    put("k.cl",
        "// @clhunt 1\n// @kernel k\n// @global 4\n// @local 2\n// @arg out int[4] 1\n"
        "kernel void k(global int* out) {\n  int i = get_global_id(0);\n" +
            body + "\n}\n");
  }

  static constexpr const char* kTwoObstacles =
      "  out[i] += (long long)i;\n  out[i] = rotate(out[i], 3);\n  out[i] ^= (long long)i * 2;";
  // The planted fault is on the side that gets PLANTED_FAULT.
  const std::string planted_ = " --icd $PLANTED --env PLANTED_TRIGGER=rotate --json ";
};

TEST_F(SecondOpinion, AgreementIsNoPass) {
  put_unjudged(kTwoObstacles);
  const Ran ran = shell("clhunt run k.cl --device pocl --json");
  EXPECT_EQ(ran.status, 3);
  EXPECT_EQ(ran.json()["outcome"], "unchecked");
  EXPECT_EQ(ran.json()["compared_with_other"], 4);
  EXPECT_THAT(ran.json()["second_opinion"], HasSubstr("-cl-opt-disable"));
}

TEST_F(SecondOpinion, APlantedFaultDiffersAndAReductionFindsItsSide) {
  put_unjudged(kTwoObstacles);
  const std::string sides = planted_ + "--against-env PLANTED_FAULT=wrong-result";
  const Ran ran = shell("clhunt run k.cl" + sides);
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.json()["outcome"], "differs");
  EXPECT_EQ(ran.json()["mismatches"][0]["place"], "out[2]");

  const nlohmann::json reduced = shell("clhunt reduce k.cl --jobs 1" + sides).json();
  EXPECT_EQ(reduced["outcome"], "wrong-result");
  ASSERT_EQ(reduced["wrong_on"].size(), 1);
  EXPECT_THAT(reduced["wrong_on"][0], HasSubstr("PLANTED_FAULT=wrong-result"));
  EXPECT_EQ(shell("clhunt check k.reduced.cl").status, 0);
}

TEST_F(SecondOpinion, ADifferenceThatNeedsWhatTheOracleCannotRunBlamesNobody) {
  put_unjudged("  int unused = i * 5;\n  out[i] = (long long)i * 3;");
  const Ran ran = shell(
      "clhunt reduce k.cl --icd $PLANTED --env 'PLANTED_TRIGGER=long long' --json "
      "--against-env PLANTED_FAULT=wrong-result");
  EXPECT_EQ(ran.json()["outcome"], "differs");
  EXPECT_EQ(ran.json()["confirmed"], true);
  EXPECT_TRUE(ran.json()["wrong_on"].empty());
  EXPECT_THAT(get("k.reduced.cl"), testing::Not(HasSubstr("unused")));
}

TEST_F(SecondOpinion, AnUndefinedKernelOrAnotherMacroNeverDiffers) {
  const std::string run = "clhunt run k.cl" + planted_ + "--against-env PLANTED_FAULT=wrong-result";
  put_unjudged("  int unset;\n  out[i] = rotate(unset, 3);");
  EXPECT_EQ(shell(run).json()["outcome"], "invalid");

  put_unjudged("#ifdef EXTRA\n  i = 3 - i;\n#endif\n  out[get_global_id(0)] = (long long)i;");
  const Ran ran =
      shell("clhunt run k.cl --device pocl --json --against-env POCL_EXTRA_BUILD_FLAGS=-DEXTRA");
  EXPECT_EQ(ran.json()["outcome"], "unchecked");
  EXPECT_THAT(ran.json()["second_opinion"], HasSubstr("sets EXTRA otherwise"));
}

TEST_F(SecondOpinion, OutputThatChangesFromRunToRunNeverDiffers) {
  put_unjudged(kTwoObstacles);
  // The other side is always wrong, and ours only in a used worker.
  const Ran ran = shell("clhunt run k.cl" + planted_ +
                        "--env PLANTED_FAULT=wrong-result --env PLANTED_AFTER=2 "
                        "--against-env PLANTED_AFTER=0");
  EXPECT_EQ(ran.json()["outcome"], "unchecked");
  EXPECT_THAT(ran.json()["second_opinion"], HasSubstr("from run to run"));
}

TEST_F(SecondOpinion, ValuesThatWereNotCountedReduceOnlyToWhatTheOracleConfirms) {
  const std::string sides = planted_ + "--against-env PLANTED_FAULT=wrong-result";
  put_unjudged("  out[i] += (long long)(size_t)out * 0;\n  out[i] = rotate(out[i], 3);");
  EXPECT_EQ(shell("clhunt run k.cl" + sides).status, 3);
  EXPECT_EQ(shell("clhunt reduce k.cl --jobs 1" + sides).json()["wrong_on"].size(), 1);
}

}  // namespace
}  // namespace clhunt::tools
