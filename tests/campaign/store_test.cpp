#include "campaign/store/store.hpp"

#include <gmock/gmock.h>

#include <fstream>

#include "campaign/fuzz/unit_queue.hpp"
#include "campaign/store/merge.hpp"
#include "campaign/store/old_findings.hpp"
#include "campaign/store/record_text.hpp"
#include "campaign/triage/finding_book.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

void make_campaign(const std::filesystem::path& folder, uint64_t tests,
                   const std::vector<std::string>& crashes) {
  Store store(folder);
  store.save(CampaignRecord{.id = folder.filename(), .seconds = static_cast<double>(tests)});
  store.save(TargetRecord{{.tests = tests}, "driver"});
  FindingBook book(folder, store, store.records());
  for (const std::string& signature : crashes) {
    book.add({.target = "driver",
              .seed = tests,
              .evidence = {{.outcome = Outcome::Crash,
                            .signature = signature,
                            .signature_tells_cause = true}}},
             {KernelRun{.source = "kernel void k() {}\n"}});
  }
}

TEST(Store, RefusesASecondWriterButNotAReader) {
  const process::ScratchFolder folder;
  Store store(folder.path());
  store.save(TargetRecord{{.tests = 7}, "it's; --"});
  EXPECT_THAT([&] { Store second(folder.path()); }, ThrowsMessage<InputError>(HasSubstr("in use")));
  EXPECT_EQ(read_records(folder.path()).targets.at(0).name, "it's; --");
}

TEST(Store, RefusesANewerFormat) {
  const process::ScratchFolder folder;
  make_campaign(folder.path(), 1, {});
  constexpr int kUserVersionOffset = 63;  // in SQLite's file header
  std::fstream(folder.path() / kDatabaseName, std::ios::in | std::ios::out)
      .seekp(kUserVersionOffset)
      .put(9);
  EXPECT_THAT([&] { read_records(folder.path()); },
              ThrowsMessage<InputError>(HasSubstr("format 9")));
}

TEST(Merge, CanBeRepeatedAndExtended) {
  const process::ScratchFolder scratch;
  const std::filesystem::path& root = scratch.path();
  make_campaign(root / "one", 10, {"aa", "bb"});
  make_campaign(root / "two", 20, {"bb", "cc"});
  merge_campaigns({root / "one", root / "two"}, root / "all");
  merge_campaigns({root / "one", root / "all"}, root / "all");
  EXPECT_EQ(read_records(root / "all").tests(), 30U);

  make_campaign(root / "two", 25, {"dd"});
  const Records merged = merge_campaigns({root / "two"}, root / "all").records;
  EXPECT_EQ(merged.tests(), 35U);
  std::map<std::string, uint64_t> hits;
  for (const Finding& finding : merged.findings) {
    hits[finding.lead.result().signature] = finding.hits;
    EXPECT_TRUE(std::filesystem::exists(finding_folder(root / "all", finding.id) / "case.cl"));
  }
  EXPECT_EQ(hits, (std::map<std::string, uint64_t>{{"aa", 1}, {"bb", 2}, {"cc", 1}, {"dd", 1}}));
  EXPECT_THAT([&] { merge_campaigns({root / "two"}, root / "one"); },
              ThrowsMessage<InputError>(HasSubstr("of its own")));
}

TEST(Format1, AFindingGetsItsStateAndKeepsItsHitsAndSamples) {
  const auto state_of = [](const std::string& keys) {
    return failures_of_old_finding(R"({"id":"a",)" + keys + "}", {}).at(0).reduction;
  };
  EXPECT_EQ(state_of(R"("reduced":false,"reductions_tried":1)"), Reduction::Waiting);
  EXPECT_EQ(state_of(R"("reduced":false,"reductions_tried":2)"), Reduction::Abandoned);
  EXPECT_EQ(state_of(R"("reduced":true,"reductions_tried":2)"), Reduction::Done);
  EXPECT_EQ(state_of(R"("state":"abandoned")"), Reduction::Abandoned);

  const std::vector<Failure> failures = failures_of_old_finding(
      R"({"id":"a","hits":9,"samples":[7,{"seed":8,"fingerprint":"ff"}]})", {});
  EXPECT_EQ(failures.at(1).original, "findings/a/seed-7.cl");
  EXPECT_EQ(failures.at(2).original, "findings/a/seed-8-ff.cl");
  EXPECT_THAT(Grouping(failures).findings({}),
              testing::ElementsAre(testing::Field(&Finding::hits, 9U)));
  EXPECT_THROW(failures_of_old_finding(R"({"id":"../a"})", {}), InputError);
}

TEST(Format1, WrongResultsThatWereTwoFindingsStayTwo) {
  std::vector<Failure> failures;
  for (const std::string id : {"a", "b"}) {
    failures.push_back(
        failures_of_old_finding(
            R"({"result":{"outcome":"wrong-result","signature":"w"},"id":")" + id + R"("})", {})
            .at(0));
  }
  EXPECT_THAT(Grouping(failures).findings({}), testing::SizeIs(2));
}

TEST(Format1, ASeedIsNotAccusedOfWhatItGaveBefore) {
  const auto unit =
      parse_record<Unit>(R"({"id":3,"target":"driver","seeds":[5],"boot":"old","suspect":true})");
  EXPECT_THAT(unit.tests, testing::ElementsAre(testing::Field(&StoredTest::seed, 5U)));
  EXPECT_FALSE(unit.suspect);
  EXPECT_EQ(unit.boot, "");
}

TEST(UnitQueue, NarrowsTwoRestartsDownToOneTest) {
  const process::ScratchFolder folder;
  Store store(folder.path());
  Unit unit{.id = 1, .target = "driver", .tests = {{5, "five"}, {6, "six"}}};
  UnitQueue(store).begin(unit, "boot 1");

  UnitQueue second(store);
  unit = second.next("driver");
  EXPECT_THAT(unit.tests, testing::SizeIs(2));
  EXPECT_EQ(standing_of(unit, "boot 1"), Standing::Clear);
  EXPECT_EQ(standing_of(unit, "boot 2"), Standing::Accused);
  second.suspect(unit);
  Unit suspect = second.next("driver");
  EXPECT_THAT(suspect.tests, testing::ElementsAre(testing::Field(&StoredTest::text, "five")));
  EXPECT_EQ(standing_of(suspect, "boot 2"), Standing::Clear);
  second.begin(suspect, "boot 2");

  UnitQueue third(store);
  EXPECT_EQ(standing_of(third.next("driver"), "boot 3"), Standing::Guilty);
  EXPECT_EQ(standing_of(third.next("driver"), "boot 3"), Standing::Clear);
}

}  // namespace
}  // namespace clhunt::campaign
