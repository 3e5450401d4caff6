#include "corpus/corpus.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "diagnosis/bug_report.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/runner/sample_case.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::corpus {
namespace {

using planted::planted_target;
using testing::ElementsAre;
using testing::HasSubstr;

class Corpus : public testcase::WithScratchFiles {
 protected:
  // The fault is not in the target's own environment, so this is one driver whose bug moves.
  static runner::Target crashing_on(const std::string& word) {
    setenv("PLANTED_TRIGGER", word.c_str(), 1);
    return planted_target({"PLANTED_FAULT=crash"});
  }
  void TearDown() override { unsetenv("PLANTED_TRIGGER"); }

  Kept keep(const runner::Target& target, const std::string& name, const Case& test) {
    Folder folder(path("corpus"));
    runner::Runner runner(target);
    return keep_case(folder, frontend_, runner, {name, test});
  }

  std::vector<std::string> changes(CorpusCheck check) const {
    check.folder = path("corpus");
    check.jobs = 2;
    std::vector<std::string> heard;
    check_corpus(check, [&heard](const CheckedCase& checked, const runner::Result&) {
      heard.emplace_back(checked.comparison ? name_of(checked.comparison->change()) : "error");
    });
    return heard;
  }

  static Case marked(const std::string& word) {
    Case test = runner::sample_case();
    test.run().source += "void " + word + "(void) {}\n";
    return test;
  }

  // The exit status of the exported program.
  int run_as_c(const Case& test, const testcase::ExportRequest& request = {}) const {
    const std::string source = put("test.c", testcase::export_c(test, request).files[0].text);
    const int status =
        std::system(fmt::format("{0} -std=c99 -Wall -Wextra -Werror '{1}' -o '{1}.out' -lOpenCL || "
                                "exit 9; POCL_CACHE_DIR='{1}.cache' '{1}.out' portable",
                                CLHUNT_C_COMPILER, source)
                        .c_str());
    return WEXITSTATUS(status);
  }

  syntax::Frontend frontend_;
};

TEST_F(Corpus, TellsWhatChangedAndRecordsIt) {
  EXPECT_EQ(keep(crashing_on("apple"), "a.cl", marked("apple")).result.outcome, Outcome::Crash);
  EXPECT_EQ(keep(crashing_on("apple"), "b.cl", marked("berry")).result.outcome, Outcome::Pass);
  put("corpus/c.cl", "// @requires cl_none\n// @kernel k\n// @global 1\nkernel void k() {}\n");
  put("corpus/d.cl", "// @global x\n");

  EXPECT_THAT(changes({.target = crashing_on("berry"), .record = true}),
              ElementsAre("fixed", "newly-fails", "unsupported", "error"));
  EXPECT_THAT(changes({.target = crashing_on("berry")}),
              ElementsAre("still-passes", "still-fails", "unsupported", "error"));
  EXPECT_THAT(
      changes({.target = crashing_on("twice"),
               .against = planted_target({"PLANTED_FAULT=crash", "PLANTED_TRIGGER=apple"})}),
      ElementsAre("still-fails", "newly-fails", "unsupported", "error"));
}

TEST_F(Corpus, HoldsEachDeviceToItsOwnOutcome) {
  keep(crashing_on("apple"), "a.cl", marked("apple"));
  runner::Target other = crashing_on("berry");
  other.device.name = "another device";
  other.device.is_cpu = false;

  EXPECT_THAT(changes({.target = other, .record = true, .scope = RecordScope::Hardware}),
              ElementsAre("fixed"));
  EXPECT_THAT(changes({.target = other}), ElementsAre("still-passes"));
  EXPECT_THAT(changes({.target = crashing_on("apple")}), ElementsAre("still-fails"));
}

TEST_F(Corpus, ANewLinuxReleaseIsNoNewDriver) {
  const std::string old_name = "rusticl (RX 6800 (radeonsi, DRM 3.49, 6.1.0-18-amd64))";
  runner::Target target = planted_target({});
  target.driver = "rusticl (RX 6800 (radeonsi, DRM 3.54, 6.5.0-2-amd64))";
  Case test = marked("apple");
  test.recorded = {{old_name, target.version, Outcome::BuildError}};
  EXPECT_EQ(baseline_for(test, target), test.recorded[0]);

  const auto file = put("a.cl", testcase::format_case(test));
  record_outcome(file, as_recorded(target, {}), {});
  EXPECT_THAT(
      testcase::load_cases(file).at(0).test.recorded,
      ElementsAre(testing::Field(&RecordedOutcome::driver, "rusticl (RX 6800 (radeonsi))")));
}

TEST_F(Corpus, StoresAPlainKernelWithItsLaunchAndOutput) {
  const Case plain{KernelRun{"kernel void k(global int* out) { out[get_global_id(0)] = 7; }\n"}};
  const Kept kept = keep(crashing_on("nothing"), "src/seven.cl", plain);
  ASSERT_TRUE(kept.addition);
  EXPECT_THAT(kept.addition->file.filename().string(), testing::StartsWith("seven-"));
  const Case stored = testcase::load_cases(kept.addition->file).at(0).test;
  EXPECT_EQ(stored.run().kernel, "k");
  EXPECT_EQ(stored.run().expectations.at(0).lane(0), Allowed::exactly(7));
  EXPECT_FALSE(keep(crashing_on("nothing"), "again.cl", plain).addition->is_new);
}

TEST_F(Corpus, LeavesOutAnInvalidCase) {
  Case test = runner::sample_case();
  test.run().launch.local = {3};
  EXPECT_FALSE(keep(crashing_on("nothing"), "a.cl", test).addition);
  EXPECT_THAT(testcase::refusal_of([&] { changes({}); }), HasSubstr("holds no cases"));
}

TEST_F(Corpus, AnExportNeverOverwritesItsInput) {
  const auto input = put("a.sim.cl", "mine");
  const testcase::Export exported = testcase::export_sim(runner::sample_case(), {"a"});
  EXPECT_THAT(
      testcase::refusal_of([&] { diagnosis::write_export(exported, path("a.sim"), input); }),
      HasSubstr("is the input"));
  EXPECT_THAT(diagnosis::write_export(exported, path("new/"), input).files,
              ElementsAre(path("new/a.sim"), path("new/a.sim.cl")));
}

constexpr std::string_view kEveryArgument = R"(// @kernel k
// @build through-binary
// @global 2
// @local 2
// @offset 4
// @arg out float3[2] 0
// @arg s struct uchar[8] 1 0 0 0 2 0 0 0
// @arg nothing null
// @arg tmp local int[2]
// @arg in image2d[2x1] rgba unsigned_int8 1 2 3 4 5 6 7 8
// @arg how sampler unnormalized clamp_to_edge nearest
// @expect out 3 0.333333..0.333334 nan 7 ? nan
// @printed "item 1"
// @printed "item 0"
typedef struct { int a, b; } Pair;
kernel void k(global float3* out, Pair s, global int* nothing, local int* tmp, image2d_t in,
              sampler_t how) {
  int i = get_global_id(0) - 4;
  tmp[i] = s.a;
  out[i] = (float3)(read_imageui(in, how, (int2)(i, 0)).y + !nothing, tmp[i] / 3.0f, NAN);
  printf("item %d\n", i);
}
)";

TEST_F(Corpus, TheExportedProgramJudgesTheResult) {
  Case test = testcase::parse_case(kEveryArgument);
  EXPECT_EQ(run_as_c(test), 0);
  test.run().printed->back() = "item 2";
  EXPECT_EQ(run_as_c(test), 1);
  test.run().printed.reset();
  test.run().expectations[0].lanes[1].high = test.run().expectations[0].lanes[1].low;
  EXPECT_EQ(run_as_c(test), 1);
}

TEST_F(Corpus, TheExportedProgramGuardsBuffersAfterAMemoryError) {
  const testcase::ExportRequest request{.observation =
                                            testcase::Observation{.outcome = Outcome::MemoryError}};
  Case test = runner::sample_case();
  test.run().route = BuildRoute::CompileThenLink;
  EXPECT_EQ(run_as_c(test, request), 0);
  test.run().source.insert(test.run().source.rfind('}'), "out[4] = 1;");
  EXPECT_EQ(run_as_c(test, request), 1);
}

}  // namespace
}  // namespace clhunt::corpus
