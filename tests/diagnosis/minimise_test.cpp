#include "diagnosis/minimise.hpp"

#include <gmock/gmock.h>

#include "diagnosis/script.hpp"
#include "diagnosis/user_file.hpp"
#include "diagnosis/workaround.hpp"
#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "runner/runner.hpp"
#include "testcase/files.hpp"
#include "testcase/includes.hpp"
#include "testcase/input_error.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::diagnosis {
namespace {

using planted::planted_target;
using reducer::has_code;
using reducer::kernel_with;
using testing::HasSubstr;

const std::string kStencilSource = R"(// @clhunt 1
// @kernel faces
// @global 2
// @local 1
// @arg out float[2] 0
// @arg rows float8[4] 1 2 3
#include "sizes.h"

kernel void faces(global float* out, global const float8* rows) {
  float sum = 0;
  for (int axis = 0; axis < AXES; axis++) {
    int4 cell = 0;  // steps along one axis
    cell[axis] += 1;
    for (int row = 0; row < 2; row++)
      sum += dot(rows[row + cell.x].lo, rows[row].hi);
  }
  out[get_global_id(0)] = sum;
}
)";

class Minimising : public testing::Test {
 protected:
  std::filesystem::path save(const std::string& name, const std::string& text) const {
    testcase::write_file(folder_.path() / name, text);
    return folder_.path() / name;
  }

  testcase::OriginalCase stencil(const std::string& source = kStencilSource) const {
    save("sizes.h", "#define AXES 2\n");
    return testcase::load_originals(save("faces.cl", source)).front();
  }

  static Case loaded(const testcase::OriginalCase& original) {
    Case test = original.test;
    testcase::inline_includes(test.run(), original.source_file);
    return test;
  }

  static runner::Result failure_of(const Case& test, const runner::Target& target,
                                   const runner::Limits& limits = {}) {
    runner::Runner runner(target, limits);
    runner::Result result;
    for (int attempt = 0; attempt < 100 && !is_failure(result.outcome); ++attempt)
      result = runner.build(test);
    return result;
  }

  std::optional<Minimised> reduce_by(const std::string& script, const Case& test,
                                     const std::filesystem::path& input) const {
    const std::filesystem::path path = save("test.sh", script);
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return minimise_with_script(test, {path, input});
  }

  process::ScratchFolder folder_;
};

TEST_F(Minimising, ThePlantedStencilCrashKeepsItsLoopsAndItsVectors) {
  const runner::Target target = planted_target({"PLANTED_FAULT=stencil-crash"});
  const Case test = loaded(stencil());
  const runner::Result failure = failure_of(test, target);
  Case last_best;
  const Minimised minimised =
      minimise(test, target, failure, {.on_best = [&](const Case& best) { last_best = best; }});
  EXPECT_TRUE(minimised.confirmed && minimised.finished);
  EXPECT_EQ(minimised.result.signature, failure.signature);
  EXPECT_EQ(minimised.test, last_best);
  EXPECT_THAT(minimised.test.source(), testing::ContainsRegex("for.*for"));
  EXPECT_THAT(minimised.test.source(), HasSubstr("float8"));
  EXPECT_LT(minimised.tokens_after, minimised.tokens_before * 2 / 3);
  EXPECT_EQ(reducer::judged(minimised.test.run()).verdict, oracle::Verdict::Defined);
}

// A compiler that is a shell command stands in for a driver here, since it starts at once.
runner::Target planted_compiler(const std::string& command) {
  return runner::resolve_target({.compilers = {command}});
}

TEST_F(Minimising, APlantedCrashOfOneRunInFourReduces) {
  const runner::Target target = planted_compiler(
      "if grep -q rotate {} && [ $(od -An -N1 -tu1 /dev/urandom) -lt 64 ]; then kill -SEGV $$; fi");
  const Case test{kernel_with(
      "o[1] = n * 3; o[2] = rotate(n, 1); for (int i = 3; i < 6; i++) o[i] = min(i, n);")};
  const Minimised minimised = minimise(test, target, failure_of(test, target));
  EXPECT_TRUE(has_code(minimised.test.run(), "rotate"));
  EXPECT_LT(minimised.tokens_after, minimised.tokens_before);
}

TEST_F(Minimising, AnotherFailureIsReportedAndOnlyFollowedIfMatchingIsLoose) {
  const runner::Target target =
      planted_compiler("if grep -q rotate {}; then kill -SEGV $$; else kill -ILL $$; fi");
  const Case test{kernel_with("o[1] = n * 3; o[2] = rotate(n, 1);")};
  const runner::Result failure = failure_of(test, target);
  std::vector<std::string> others;
  const Minimised strict = minimise(
      test, target, failure, {.on_other_failure = [&](const Case&, const runner::Result& other) {
        others.push_back(other.signal);
      }});
  EXPECT_EQ(strict.result.signal, "SIGSEGV");
  EXPECT_THAT(others, testing::ElementsAre("SIGILL"));
  const Minimised loose = minimise(test, target, failure, {.matching = Matching::Loose});
  EXPECT_EQ(loose.result.signal, "SIGILL");
  EXPECT_EQ(loose.test.source(), "kernel void k() {}\n");
}

TEST_F(Minimising, RejectedValidCodeStaysValid) {
  const runner::Target target =
      planted_compiler("if grep -q rotate {}; then echo 'error: planted' >&2; exit 1; fi");
  const Case test{kernel_with("o[1] = n * 3; o[2] = rotate(n, 1);")};
  const Minimised minimised = minimise(test, target, failure_of(test, target));
  EXPECT_EQ(minimised.result.outcome, Outcome::BuildError);
  EXPECT_FALSE(has_code(minimised.test.run(), "* 3"));
  EXPECT_EQ(reducer::judged(minimised.test.run()).verdict, oracle::Verdict::Defined);
}

TEST_F(Minimising, AStopGivesTheInputBack) {
  const runner::Target target = planted_compiler("test -f {} && kill -SEGV $$");
  const Case test{kernel_with("*o = n;")};
  const std::atomic<bool> stop = true;
  const Minimised minimised =
      minimise(test, target, failure_of(test, target), {.limits = {.stop = &stop}});
  EXPECT_FALSE(minimised.finished);
  EXPECT_EQ(minimised.test, test);
}

TEST_F(Minimising, AScriptSeesTheCandidateUnderTheNameOfTheInput) {
  const testcase::OriginalCase original = stencil();
  const auto minimised =
      reduce_by("grep -q 'dot(' faces.cl", loaded(original), original.source_file);
  ASSERT_TRUE(minimised);
  EXPECT_TRUE(has_code(minimised->test.run(), "dot("));
  EXPECT_FALSE(has_code(minimised->test.run(), "for"));
  EXPECT_FALSE(reduce_by("exit 1", loaded(original), original.source_file));
  EXPECT_THROW(minimise_with_script(loaded(original), {original.source_file, original.source_file}),
               InputError);
}

TEST_F(Minimising, ThePlantedStencilCrashIsCuredByUnrollingAndByOutliningButNotByAHint) {
  const runner::Target target = planted_target({"PLANTED_FAULT=stencil-crash"});
  const testcase::OriginalCase original = stencil();
  const Case test = loaded(original);
  const Workarounds all = find_workarounds(original, test, target, failure_of(test, target));
  EXPECT_TRUE(all.outputs_compared);
  std::vector<std::string> kinds;
  for (const Workaround& workaround : all.found) {
    kinds.push_back(workaround.kind);
    stencil();
    save("cure.patch", workaround.patch);
    const process::Finished patched =
        process::run_to_end({.program = "patch",
                             .arguments = {"-p0", "-F0", "-i", "cure.patch"},
                             .folder = folder_.path()},
                            process::Seconds(60));
    ASSERT_TRUE(patched.status && patched.status->succeeded()) << patched.out << workaround.patch;
    EXPECT_EQ(loaded(testcase::load_originals(original.source_file).front()).source(),
              workaround.test.source());
  }
  EXPECT_THAT(kinds, testing::IsSupersetOf({"unroll", "outline"}));
  EXPECT_THAT(kinds, testing::Not(testing::Contains("unroll-hint")));
}

TEST_F(Minimising, APatchReplacesOptionsThatSpanSeveralLines) {
  const testcase::OriginalCase original = stencil(
      "\ufeff// @clhunt 1\n// @options -DA=1\n// @+ -cl-mad-enable\nkernel void k() {\n}\n");
  const Case test = loaded(original);
  const UserFile file(original, test.run());
  EXPECT_THAT(file.patch_for({.options = "-DA=2"})->text,
              HasSubstr("-// @options -DA=1\n-// @+ -cl-mad-enable\n+// @options -DA=2\n"));
}

TEST_F(Minimising, APatchKeepsTheLineEndsOfItsFile) {
  const testcase::OriginalCase original =
      stencil("#include \"sizes.h\"\r\nkernel void k() {\r\n}\r\n");
  const Case test = loaded(original);
  const auto brace = static_cast<uint32_t>(test.source().rfind('}'));
  const auto in_header = static_cast<uint32_t>(test.source().find("AXES"));
  const UserFile file(original, test.run());
  EXPECT_THAT(file.patch_for({.edits = {reducer::insert_at(brace, "  return;\r\n")}})->text,
              HasSubstr("{\r\n+  return;\r\n }\r\n"));
  EXPECT_FALSE(file.patch_for({.edits = {reducer::insert_at(in_header, "X")}}));
}

}  // namespace
}  // namespace clhunt::diagnosis
