#include <gmock/gmock.h>

#include "campaign/fuzz/agenda.hpp"
#include "campaign/model/tuning.hpp"
#include "campaign/store/marking.hpp"
#include "campaign/store/merge.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/files.hpp"

namespace clhunt::campaign {
namespace {

using diagnosis::Answer;
using testing::HasSubstr;

class Book : public testing::Test {
 protected:
  Book() { store_.save(CampaignRecord{.id = "book"}); }

  static Case kernel_saying(const std::string& words) {
    return {KernelRun{.source = "kernel void k() {} // " + words + "\n"}};
  }
  static diagnosis::Answers answers(Answer to_first, Answer to_second) {
    return {{{diagnosis::Experiment::Kind::Switch, "FIRST=0"}, to_first},
            {{diagnosis::Experiment::Kind::Switch, "SECOND=0"}, to_second}};
  }

  size_t add(Answer to_first, Answer to_second, diagnosis::Severity severity = {}) {
    const std::string name = "found " + std::to_string(++seed_);
    return book_
        .add({.target = "driver",
              .seed = seed_,
              .found_after = static_cast<double>(seed_),
              .evidence = {.result = {.outcome = Outcome::WrongResult, .signature = "wrong"},
                           .severity = severity,
                           .fingerprint = name,
                           .answers = answers(to_first, to_second)},
              .traits = {"barrier"}},
             kernel_saying(name))
        .value();
  }

  void reduce(size_t index, const std::optional<diagnosis::Answers>& changed = {}) {
    Failure failure = book_.failures()[index];
    failure.reduction = Reduction::Done;
    failure.reducing_seconds = 1;
    failure.cause = failure.traits;
    failure.evidence.is_complete = true;
    failure.evidence.answers = changed.value_or(failure.evidence.answers);
    failure.complete_after = static_cast<double>(++seed_);
    book_.update(index, failure, kernel_saying("reduced " + std::to_string(index)));
  }

  // The hits and the unsorted of each finding, as a reader of the folder sees them.
  using Counts = std::vector<std::pair<uint64_t, uint64_t>>;
  Counts counts() const {
    const Records records = read_records(folder_.path());
    EXPECT_THAT(records.damage, testing::IsEmpty());
    Counts all;
    for (const Finding& finding : records.findings)
      all.emplace_back(finding.hits, finding.unsorted);
    for (const Failure& failure : records.failures)
      EXPECT_TRUE(std::filesystem::exists(folder_.path() / failure.original)) << failure.original;
    return all;
  }
  std::string case_of(size_t failure) const {
    return testcase::read_file(finding_folder(folder_.path(), book_.finding_of(failure).id) /
                               "case.cl");
  }

  process::ScratchFolder folder_;
  Store store_{folder_.path()};
  FindingBook book_{folder_.path(), store_, {}};
  uint64_t seed_ = 0;
};

TEST_F(Book, FailuresThatAnswerAlikeWaitForOneReductionAndThenBecomeItsHits) {
  const size_t first = add(Answer::Cures, Answer::Fails);
  add(Answer::Cures, Answer::Fails);
  add(Answer::Cures, Answer::Cures);
  EXPECT_EQ(counts(), (Counts{{1, 1}, {1, 0}}));
  reduce(first);
  EXPECT_EQ(counts(), (Counts{{2, 0}, {1, 0}}));
  EXPECT_FALSE(std::filesystem::exists(folder_.path() / "unsorted"));
}

TEST_F(Book, AReducedCaseIsNeverReplacedByThatOfALaterFailure) {
  const size_t first = add(Answer::Cures, Answer::Fails);
  reduce(first);
  const size_t second = add(Answer::Fails, Answer::Fails);
  const Path second_folder = finding_folder(folder_.path(), book_.finding_of(second).id);
  reduce(second, answers(Answer::Cures, Answer::Fails));
  EXPECT_EQ(counts(), (Counts{{2, 0}}));
  EXPECT_THAT(case_of(second), HasSubstr("reduced 0"));
  EXPECT_THAT(book_.read_case(second).source(), HasSubstr("reduced 1"));
  EXPECT_FALSE(std::filesystem::exists(second_folder));
}

TEST_F(Book, CasesThatHaveNotMovedYetAreNoDamageAndReachAMerge) {
  reduce(add(Answer::Cures, Answer::Fails));
  const size_t second = add(Answer::Fails, Answer::Fails);
  Failure joined = book_.failures()[second];
  joined.evidence.answers = answers(Answer::Cures, Answer::Fails);
  store_.save(joined);
  EXPECT_EQ(counts(), (Counts{{2, 0}}));

  const process::ScratchFolder all;
  const Records merged = merge_campaigns({folder_.path()}, all.path()).records;
  for (const Failure& failure : merged.failures)
    EXPECT_TRUE(std::filesystem::exists(all.path() / failure.original)) << failure.original;
}

TEST_F(Book, AnAuditedHitThatAnswersOtherwiseBecomesAFinding) {
  reduce(add(Answer::Cures, Answer::Fails));
  const Agenda agenda(book_);
  while (book_.finding_of(0).hits < tuning::kFirstAuditedHit) {
    EXPECT_EQ(agenda.next_to_audit("driver"), std::nullopt);
    add(Answer::Cures, Answer::Fails);
  }
  const size_t audited = agenda.next_to_audit("driver").value();
  reduce(audited, answers(Answer::Cures, Answer::Cures));
  EXPECT_EQ(counts(), (Counts{{3, 0}, {1, 0}}));
  EXPECT_THAT(case_of(audited), HasSubstr("reduced 3"));
}

TEST_F(Book, WithoutACureNoFailureCountsAsAHit) {
  reduce(add(Answer::Fails, Answer::Fails));
  const size_t second = add(Answer::Fails, Answer::Fails);
  EXPECT_EQ(Agenda(book_).next_to_reduce("driver"), second);
  reduce(second);
  EXPECT_EQ(counts(), (Counts{{1, 1}}));
}

TEST_F(Book, AFloodIsCountedInBoundedRoom) {
  reduce(add(Answer::Cures, Answer::Fails));
  for (int hit = 0; hit < 60; ++hit) add(Answer::Cures, Answer::Fails);
  for (int other = 0; other < 70; ++other) add(Answer::Fails, Answer::Cures);
  EXPECT_EQ(counts(), (Counts{{61, 0}, {1, 69}}));
  EXPECT_THAT(book_.failures(), testing::SizeIs(tuning::kHitsKept + tuning::kUnsortedKept + 4));
}

TEST_F(Book, SeriousFindingsAreReducedFirst) {
  add(Answer::Cures, Answer::Fails, diagnosis::Severity::Minor);
  const size_t serious = add(Answer::Fails, Answer::Cures);
  EXPECT_EQ(Agenda(book_).next_to_reduce("driver"), serious);
}

TEST_F(Book, ASeriousFailureNeverWaitsBehindAMinorFinding) {
  add(Answer::Cures, Answer::Fails, diagnosis::Severity::Minor);
  const size_t serious = add(Answer::Cures, Answer::Fails);
  add(Answer::Cures, Answer::Fails);
  EXPECT_EQ(counts(), (Counts{{1, 0}, {1, 1}}));
  EXPECT_EQ(Agenda(book_).next_to_reduce("driver"), serious);
}

TEST_F(Book, AMinorFindingCannotWaitIfASeriousOneHasItsCause) {
  const size_t minor = add(Answer::Cures, Answer::Fails, diagnosis::Severity::Minor);
  Failure small = book_.failures()[minor];
  small.cause = small.traits;
  book_.update(minor, small);
  EXPECT_TRUE(Agenda(book_).can_wait(small));
  add(Answer::Fails, Answer::Cures);
  EXPECT_EQ(Agenda(book_).next_to_reduce("driver"), minor);
}

TEST_F(Book, TheFindingThatHasHadLeastTimeGoesNextUntilAllHaveHadEnough) {
  const size_t a = add(Answer::Cures, Answer::Fails);
  const size_t b = add(Answer::Fails, Answer::Cures);
  std::vector<size_t> order;
  for (const Agenda agenda(book_); agenda.next_to_reduce("driver") && order.size() < 20;) {
    Failure failure = book_.failures()[order.emplace_back(agenda.next_to_reduce("driver").value())];
    failure.reducing_seconds += failure.reducing_seconds + tuning::kFirstTurn.count();
    end_turn(failure);
    book_.update(order.back(), failure);
  }
  EXPECT_THAT(order, testing::ElementsAre(a, b, a, b, a, b, a, b));
}

TEST_F(Book, AFailureWhoseTurnsTwiceEndedTheRunIsNeverRunAgain) {
  book_.set_in_turn(add(Answer::Cures, Answer::Fails));
  FindingBook second(folder_.path(), store_, store_.records());
  second.set_in_turn(Agenda(second).next_to_reduce("driver").value());
  const FindingBook third(folder_.path(), store_, store_.records());
  EXPECT_FALSE(is_safe_to_run(third.failures().at(0)));
}

TEST_F(Book, AMarkFollowsItsFindingIntoAnother) {
  reduce(add(Answer::Cures, Answer::Fails));
  const size_t second = add(Answer::Fails, Answer::Fails);
  const std::string id = book_.finding_of(second).id;
  mark_findings(folder_.path(), {.ids = {id}, .status = Status::Known, .note = "see 12"});
  reduce(second, answers(Answer::Cures, Answer::Fails));
  EXPECT_EQ(read_records(folder_.path()).findings.at(0).mark.note, "see 12");
  EXPECT_EQ(mark_findings(folder_.path(), {.ids = {id}}).at(0).finding.id, book_.finding_of(0).id);
}

TEST_F(Book, AFindingThatJoinsItsOriginalDoesNotMakeThatADuplicate) {
  reduce(add(Answer::Cures, Answer::Fails));
  const size_t second = add(Answer::Fails, Answer::Fails);
  mark_findings(folder_.path(), {.ids = {book_.finding_of(second).id},
                                 .status = Status::Duplicate,
                                 .of = book_.finding_of(0).id});
  reduce(second, answers(Answer::Cures, Answer::Fails));
  EXPECT_EQ(counts(), (Counts{{2, 0}}));
  EXPECT_TRUE(read_records(folder_.path()).findings.at(0).is_open());
}

TEST_F(Book, ADuplicateThatItsOriginalJoinsIsOpenAgain) {
  reduce(add(Answer::Cures, Answer::Fails));
  const size_t second = add(Answer::Fails, Answer::Fails);
  mark_findings(folder_.path(), {.ids = {book_.finding_of(0).id},
                                 .status = Status::Duplicate,
                                 .of = book_.finding_of(second).id});
  EXPECT_FALSE(read_records(folder_.path()).findings.at(0).is_open());
  reduce(second, answers(Answer::Cures, Answer::Fails));
  EXPECT_TRUE(read_records(folder_.path()).findings.at(0).is_open());
}

TEST_F(Book, AFailureAfterAFixIsANewFinding) {
  reduce(add(Answer::Cures, Answer::Fails));
  add(Answer::Cures, Answer::Fails);
  Failure fixed = book_.failures()[0];
  fixed.fix = Fix{"driver", static_cast<double>(seed_)};
  book_.update(0, fixed);
  add(Answer::Cures, Answer::Fails);
  EXPECT_EQ(counts(), (Counts{{2, 0}, {1, 0}}));
}

TEST_F(Book, AMergeGroupsTheFailuresOfAllShardsByTheirAnswers) {
  const process::ScratchFolder root;
  reduce(add(Answer::Cures, Answer::Fails));
  reduce(add(Answer::Cures, Answer::Cures));
  {
    Store store(root.path() / "shard");
    store.save(CampaignRecord{.id = "shard"});
    Failure failure = book_.failures()[1];
    failure.evidence.fingerprint = "another case";
    failure.original = failure.smallest = "";
    FindingBook(root.path() / "shard", store, {}).add(failure, kernel_saying("in the shard"));
  }
  const Records all =
      merge_campaigns({folder_.path(), root.path() / "shard"}, root.path() / "all").records;
  std::multiset<uint64_t> hits;
  for (const Finding& finding : all.findings) hits.insert(finding.hits);
  EXPECT_THAT(hits, testing::ElementsAre(1, 2));
  EXPECT_THAT(all.damage, testing::IsEmpty());
}

}  // namespace
}  // namespace clhunt::campaign
