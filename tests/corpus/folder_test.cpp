#include "corpus/folder.hpp"

#include <thread>

#include "corpus/change.hpp"
#include "corpus/junit.hpp"
#include "testcase/case_text.hpp"
#include "testcase/encoding.hpp"
#include "testcase/formats/export.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::corpus {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using CorpusFolder = testcase::WithScratchFiles;
using Exports = testcase::WithScratchFiles;

Case stored_case() {
  return testcase::parse_case(R"(// @kernel k
// @options -DSTEP=2
// @global 2 1 1
// @local 1 1 1
// @arg out int[2] 0
// @arg in float3[1] 1.5 -0.0 nan(0x5)
// @arg n uint 7
// @expect out -1 4
kernel void k(global int* out, constant float3* in, uint n) { /* "\é" */ }
)");
}

TEST_F(CorpusFolder, KeepsOneFileForOneTest) {
  Case test = stored_case();
  const Addition first =
      Folder(path("c")).add(test, {"PoCL", "3.1", Outcome::Crash, "sig"}, "../SIGSEGV in f()");
  EXPECT_TRUE(first.is_new);
  EXPECT_EQ(first.file, path("c/sigsegv-in-f-" + testcase::fingerprint(test).substr(0, 8) + ".cl"));

  test.run().source = "// another comment\n" + test.run().source;
  std::get<BufferArg>(test.run().arguments[0].value).data.lanes = {0, 0};
  Folder reopened(path("c"));
  EXPECT_FALSE(reopened.add(test, {"PoCL", "3.1", Outcome::Pass}, "other").is_new);
  EXPECT_THAT(testcase::load_cases(first.file)[0].test.recorded,
              ElementsAre(RecordedOutcome{"PoCL", "3.1", Outcome::Pass}));

  test.run().launch.global[0] = 4;
  EXPECT_TRUE(reopened.add(test, {"PoCL", "3.1", Outcome::Pass}, "other").is_new);
  put("c/.git/x.cl", "");
  EXPECT_EQ(list_case_files(path("c")).size(), 2);
}

TEST_F(CorpusFolder, RecordingTouchesOneLine) {
  const std::string top = "/* mine */\r\n//@Kernel  k\r\n// why\r\n// @mine 0x01\r\n";
  const std::string bottom = "// @outcome hang \"B\" \"1\"\r\nint a;\r\n";
  const auto file = put("a.cl", top + "// @outcome crash \"A\" \"1\"\r\n" + bottom);
  EXPECT_TRUE(record_outcome(file, {"A", "1", Outcome::Pass}));
  EXPECT_TRUE(record_outcome(file, {"A", "2", Outcome::Hang}));
  EXPECT_FALSE(record_outcome(file, {"A", "2", Outcome::Hang}));
  EXPECT_EQ(testcase::read_file(file),
            top + "// @outcome pass \"A\" \"1\"\r\n// @outcome hang \"A\" \"2\"\r\n" + bottom);
  const Case test = testcase::load_cases(file)[0].test;
  EXPECT_EQ(find_baseline(test, "A", "1")->outcome, Outcome::Pass);
  EXPECT_EQ(find_baseline(test, "A", "3")->version, "2");
  EXPECT_EQ(find_baseline(test, "C", "1"), std::nullopt);
}

TEST_F(CorpusFolder, OtherHardwareGetsALineOnlyWhereItDiffers) {
  const std::string general = "// @kernel k\n// @outcome crash \"A\" \"1\" \"s\"\n";
  const auto file = put("a.cl", general + "int a;\n");
  EXPECT_FALSE(record_outcome(file, {"A", "1", Outcome::Crash, "s", "X"}, RecordScope::Hardware));
  EXPECT_TRUE(record_outcome(file, {"A", "1", Outcome::Pass, "", "Y"}, RecordScope::Hardware));
  EXPECT_EQ(testcase::read_file(file),
            general + "// @outcome pass \"A\" \"1\" \"\" \"Y\"\nint a;\n");

  const Case test = testcase::load_cases(file)[0].test;
  EXPECT_EQ(find_baseline(test, "A", "1", "X")->outcome, Outcome::Crash);
  EXPECT_EQ(find_baseline(test, "A", "1", "Y")->outcome, Outcome::Pass);
  EXPECT_EQ(find_baseline(test, "A", "2", "X")->outcome, Outcome::Crash);
  EXPECT_EQ(find_baseline(test, "A", "2", "Y")->outcome, Outcome::Pass);
}

TEST_F(CorpusFolder, RecordingLeavesTheLinesOfOtherHardware) {
  const auto file = put("a.cl", R"(// @kernel k
// @outcome pass "A" "1" "" "Y"
// @outcome crash "A" "1"
int a;
)");
  EXPECT_EQ(find_baseline(testcase::load_cases(file)[0].test, "A", "1", "Y")->outcome,
            Outcome::Pass);
  record_outcome(file, {"A", "1", Outcome::Hang, "", "Y"});
  record_outcome(file, {"A", "1", Outcome::WrongResult, "", "X"});
  EXPECT_THAT(testcase::load_cases(file)[0].test.recorded,
              ElementsAre(RecordedOutcome{"A", "1", Outcome::Hang, "", "Y"},
                          RecordedOutcome{"A", "1", Outcome::WrongResult}));
}

TEST_F(CorpusFolder, RecordingKeepsEveryOtherByte) {
  const std::string top = "// \xcf\xf0\xee\n// @kernel k\r\n";
  const std::string bottom = "\u00a0int a;\n// no end";
  const std::string line = "// @outcome pass \"A\" \"1\"\r\n";
  put("elsewhere/a.cl", top + bottom + '\0');
  std::filesystem::create_symlink("elsewhere/a.cl", path("link.cl"));
  record_outcome(path("link.cl"), {"A", "1"});
  EXPECT_TRUE(std::filesystem::is_symlink(path("link.cl")));
  EXPECT_EQ(testcase::read_file(path("elsewhere/a.cl")), top + line + bottom + '\0');

  const auto wide = put(
      "wide.cl", testcase::encode_file({testcase::Encoding::Utf16Be, "// @kernel k\r\n" + bottom}));
  record_outcome(wide, {"A", "1"});
  EXPECT_EQ(testcase::read_file(wide), testcase::encode_file({testcase::Encoding::Utf16Be,
                                                              "// @kernel k\r\n" + line + bottom}));
}

TEST_F(CorpusFolder, WritersAtTheSameTimeLoseNothing) {
  constexpr size_t kWriters = 8;
  std::vector<Folder> folders(kWriters, Folder(path("c")));
  {
    std::vector<std::jthread> writers;
    writers.reserve(kWriters);
    for (size_t index = 0; index < kWriters; ++index) {
      writers.emplace_back([&folders, index] {
        for (const char* version : {"1", "2", "3"})
          folders[index].add(stored_case(), {std::to_string(index), version}, "a");
      });
    }
  }
  const std::vector<std::filesystem::path> files = list_case_files(path("c"));
  ASSERT_EQ(files.size(), 1);
  EXPECT_EQ(testcase::load_cases(files[0]).at(0).test.recorded.size(), 3 * kWriters);
}

Comparison between(Outcome before, Outcome now, const std::string& signature = "s") {
  return {RecordedOutcome{"D", "1", before, "s"}, {"D", "2", now, signature}};
}

TEST(Changes, WhatNoRecordExcusesIsWorse) {
  using enum Outcome;
  const std::vector<std::tuple<Comparison, Change, bool>> table = {
      {between(Pass, Pass), Change::StillPasses, false},
      {between(Crash, Crash), Change::StillFails, false},
      {between(Crash, Pass), Change::Fixed, false},
      {between(Pass, WrongResult), Change::NewlyFails, true},
      {between(Unsupported, Crash), Change::NewlyFails, true},
      {between(Crash, Crash, "moved"), Change::FailsDifferently, false},
      {between(Crash, BuildError), Change::FailsDifferently, false},
      {between(BuildError, Crash), Change::FailsDifferently, true},
      {between(Pass, Unsupported), Change::Unsupported, true},
      {between(Unsupported, Unsupported), Change::Unsupported, false},
      {between(Pass, Invalid), Change::Invalid, true},
      {between(Unchecked, Unchecked), Change::Unchecked, false},
      {between(Unchecked, Crash), Change::NewlyFails, true},
      {between(Crash, Unchecked), Change::Fixed, false},
      {between(WrongResult, Unchecked), Change::Unchecked, true},
      {between(Pass, Unchecked), Change::Unchecked, false},
      {{RecordedOutcome{.compared = true}, {.outcome = Unchecked}}, Change::Unchecked, true},
      {{RecordedOutcome{}, {.outcome = Unchecked}, true}, Change::Unchecked, true},
      {{std::nullopt, {"D", "2", Pass}}, Change::NotRecorded, false},
      {{std::nullopt, {"D", "2", Crash}}, Change::NotRecorded, true},
  };
  for (const auto& [comparison, change, worse] : table) {
    EXPECT_EQ(comparison.change(), change) << comparison.describe();
    EXPECT_EQ(comparison.is_worse(), worse) << comparison.describe();
  }
}

TEST(Changes, JunitCountsAndEscapes) {
  const std::vector<CheckedCase> cases = {
      {"ok", between(Outcome::Pass, Outcome::Pass)},
      {"known", between(Outcome::Hang, Outcome::Hang)},
      {"a\"<b", between(Outcome::Pass, Outcome::Crash), "</failure>\x1b\xff"},
      {"broken", std::nullopt}};
  EXPECT_THAT(format_junit("suite", cases),
              AllOf(HasSubstr(R"(tests="4" failures="1" errors="1" skipped="1")"),
                    HasSubstr("name=\"a&quot;&lt;b\""),
                    HasSubstr("&lt;/failure&gt;\ufffd\ufffd</failure>")));
}

TEST_F(Exports, PiglitAndSimReadBackAsTheSameTest) {
  const Case test = stored_case();
  for (const auto write : {testcase::export_piglit, testcase::export_sim}) {
    const testcase::Export exported = write(test, {"my case"});
    for (const testcase::ExportedFile& file : exported.files) put(file.name, file.text);
    const Case again = testcase::load_cases(path(exported.files[0].name)).at(0).test;
    EXPECT_EQ(again.run().launch, test.run().launch);
    EXPECT_EQ(to_bytes(*memory_of(again.run().arguments.at(1))),
              to_bytes(*memory_of(test.run().arguments[1])));
    EXPECT_EQ(again.run().arguments.at(2), test.run().arguments[2]);
    EXPECT_THAT(again.run().source,
                testing::StartsWith((write == testcase::export_sim ? "#define STEP 2\n" : "") +
                                    test.run().source));
    if (write == testcase::export_piglit) {
      EXPECT_EQ(again.run().expectations, test.run().expectations);
    }
  }
}

TEST_F(Exports, PiglitsToleranceCoversEachRange) {
  Case test = testcase::parse_case(
      "// @kernel k\n// @global 1\n// @arg a float[3]\n// @expect a 0.99..1.01 -0.0..0 nan\nkernel "
      "void k(global float* a) {}\n");
  const std::vector<Allowed> lanes =
      load("a.cl", testcase::export_piglit(test, {}).files[0].text).run().expectations.at(0).lanes;
  for (size_t lane = 0; lane < 2; ++lane) {
    EXPECT_TRUE(admits(lanes[lane], Scalar::Float, test.run().expectations[0].lanes[lane].low));
    EXPECT_TRUE(admits(lanes[lane], Scalar::Float, test.run().expectations[0].lanes[lane].high));
  }
  EXPECT_FALSE(admits(lanes[0], Scalar::Float, encode_float(Scalar::Float, 1.1)));
  test.run().expectations[0].lanes[0] = {Allowed::Kind::Anything};
  EXPECT_THAT(testcase::export_piglit(test, {}).caveats,
              ElementsAre(HasSubstr("'a' is not checked")));
}

TEST_F(Exports, RefuseWhatAFormatCannotHold) {
  const Case test = testcase::parse_case(
      "// @kernel k\n// @global 1\n// @offset 1\n// @arg a local int[9]\nkernel void k(local int* "
      "a) {}");
  EXPECT_THAT(testcase::refusal_of([&] { testcase::export_piglit(test, {}); }),
              HasSubstr("only 8 bytes"));
  EXPECT_THAT(testcase::refusal_of([&] { testcase::export_sim(test, {}); }), HasSubstr("offset"));
}

TEST_F(Exports, TextStaysText) {
  Case test = stored_case();
  test.run().source += "// ```` ?\?/ \n";
  const testcase::ExportRequest request{
      "a",
      testcase::Observation{.target = "X 1",
                            .outcome = Outcome::Crash,
                            .title = "*/ <b>\n# h",
                            .log = "```\n",
                            .properties = {{"Name", "a|b"}},
                            .explained = testcase::Explained{.cures = {"A=```"}, .pass = "<p>"}},
      testcase::Definedness::Defined};
  const std::string c = testcase::export_c(test, request).files[0].text;
  EXPECT_EQ(load("a.c", c).source(), test.run().source);
  EXPECT_THAT(c, AllOf(Not(HasSubstr("*/ <b>")), Not(HasSubstr("?\?/"))));
  EXPECT_THAT(testcase::export_markdown(test, request).files[0].text,
              AllOf(HasSubstr("# X 1: \\*/ \\<b\\> \\# h\n"), HasSubstr("`````c\n// @clhunt 1"),
                    HasSubstr("````text\n```\n````"), HasSubstr("| Name | a\\|b |"),
                    HasSubstr("````text\nA=```\n````"), HasSubstr("pass \\<p\\> alone"),
                    HasSubstr("well defined")));
}

}  // namespace
}  // namespace clhunt::corpus
