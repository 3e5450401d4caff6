#include "runner/target.hpp"

#include <gmock/gmock.h>

#include "process/scratch_folder.hpp"
#include "runner/probing.hpp"
#include "runner/runner.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::runner {
namespace {

using testing::HasSubstr;

auto is_refused_with(const std::string& words) {
  return testing::ThrowsMessage<InputError>(HasSubstr(words));
}

Result compile_with(const std::string& command, const Case& test = sample_case()) {
  return Runner(resolve_target({.compilers = {command}})).run(test);
}

TEST(Target, IsFoundByNameInAnyCaseOrByIndex) {
  const Target named = resolve_target({.devices = {"poCL"}});
  EXPECT_EQ(named.driver, "PoCL");
  EXPECT_TRUE(named.device.capabilities.has(feature::kFp64));
  EXPECT_EQ(resolve_target({.devices = {"0"}}).label(), resolve_target({}).label());
}

TEST(Target, AnIcdFileStandsForTheLibraryThatItNames) {
  const process::ScratchFolder folder;
  const std::string file = folder.path() / "driver.icd";
  testcase::write_file(file, "libpocl.so.2\r\n");
  EXPECT_EQ(resolve_target({.libraries = {file}}).driver, "PoCL");
  testcase::write_file(file, file);
  EXPECT_THAT([&] { resolve_target({.libraries = {file}}); }, is_refused_with("names no library"));
}

TEST(Target, SaysWhatIsWrongWithARequest) {
  EXPECT_THAT([] { resolve_target({.devices = {"no such"}}); },
              is_refused_with("matches no device"));
  EXPECT_THAT([] { resolve_target({.devices = {"llvmpipe"}}); },
              is_refused_with("several devices"));
  EXPECT_THAT([] { resolve_target({.libraries = {"/no/such.so"}}); },
              is_refused_with("no such file"));
  EXPECT_THAT([] { resolve_target({.libraries = {"libm.so.6"}}); },
              is_refused_with("not an OpenCL ICD"));
  EXPECT_THAT([] { resolve_target({.compilers = {"cc"}}); }, is_refused_with("needs {}"));
  EXPECT_THAT([] { resolve_target({.environment = {"A"}}); }, is_refused_with("NAME=VALUE"));
}

TEST(Target, SurvivesAPlantedCrashOnStart) {
  EXPECT_THAT([] { planted::planted_target({"PLANTED_FAULT=crash", "PLANTED_PHASE=init"}); },
              is_refused_with("does not start: SIGSEGV"));
}

TEST(Compiler, MayRejectWhatOneOfItsSettingsRulesOut) {
  const auto outcome_with = [](const std::string& setting) {
    Target target = resolve_target({.compilers = {"echo error: {} needs no SIMD_WIDTH; exit 1"}});
    target.environment = {setting};
    return Runner(target).run(sample_case()).outcome;
  };
  EXPECT_EQ(outcome_with("SIMD_WIDTH=4"), Outcome::Unsupported);
  EXPECT_EQ(outcome_with("OTHER_SETTING=4"), Outcome::BuildError);
}

TEST(Compiler, PassesRejectsOrCrashes) {
  EXPECT_EQ(compile_with("grep -q twice {}").outcome, Outcome::Pass);
  const Result rejected = compile_with("echo {}:3:1: error: no >&2; exit 1");
  EXPECT_EQ(rejected.outcome, Outcome::BuildError);
  EXPECT_EQ(rejected.title, "error: no");
  EXPECT_EQ(compile_with("echo {}:3:1: error: call to fmin is ambiguous >&2; exit 1").outcome,
            Outcome::Unsupported);
  EXPECT_EQ(compile_with("sh -c 'kill -FPE $$' {}; exit 1").signal, "SIGFPE");
  EXPECT_THAT([] { compile_with("no-such-compiler {}"); },
              is_refused_with("cannot run the compiler"));
}

TEST(Compiler, ThatRejectsEverythingIsABrokenSetUp) {
  Target target = resolve_target({.compilers = {"ls --no-such-option {}"}});
  EXPECT_THAT([&] { probe_features(target); }, is_refused_with("rejects even a trivial kernel"));
}

TEST(Compiler, WarningsStayOutOfTheSignature) {
  EXPECT_EQ(compile_with("echo '2 warnings generated.' >&2; kill -ABRT $$; : {}").signature,
            compile_with("kill -ABRT $$; : {}").signature);
}

TEST(Compiler, ThatSurvivesFaultAfterFaultStillTimesOut) {
  const Target target =
      resolve_target({.compilers = {"trap : SEGV; while :; do kill -SEGV $$; done; : {}"}});
  EXPECT_EQ(Runner(target, {.timeout = Seconds(0.3)}).run(sample_case()).outcome, Outcome::Hang);
}

TEST(Compiler, GetsOptionsAsText) {
  Case test = sample_case();
  test.run().options = "-DA=$(id);x -DB";
  EXPECT_EQ(compile_with("printf '%s\\n' {options} {} >&2", test).log,
            "-DA=$(id);x\n-DB\nkernel.cl\n");
  EXPECT_EQ(compile_with("head -2 {} >&2", test).log, "#define A $(id);x\n#define B 1\n");
}

}  // namespace
}  // namespace clhunt::runner
