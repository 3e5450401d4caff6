#include "diagnosis/experiments/evidence.hpp"

#include <gmock/gmock.h>

#include <csignal>

#include "runner/classify.hpp"

namespace clhunt::diagnosis {
namespace {

const Experiment kBroadSwitch{Experiment::Kind::Switch, "METHOD=other"};
const Experiment kNarrowSwitch{Experiment::Kind::Switch, "REMAT=0"};
const Experiment kUnoptimised{Experiment::Kind::Option, "-cl-opt-disable"};
const Experiment kPlainClz{Experiment::Kind::Rewrite, "plain code for clz", "clz"};
const Experiment kUnrolled{Experiment::Kind::Rewrite, "unroll loops"};
const Experiment kVolatile{Experiment::Kind::Rewrite, "volatile variables"};

Evidence long_kernel(Answers answers = {}, Outcome outcome = Outcome::WrongResult) {
  static int cases = 0;
  return {.result = {.outcome = outcome, .signature = std::string(name_of(outcome))},
          .fingerprint = std::to_string(++cases),
          .answers = std::move(answers)};
}

Evidence reduced_kernel(Answers answers, const std::string& call = "") {
  Evidence evidence = long_kernel(std::move(answers));
  evidence.call = call;
  evidence.is_complete = true;
  return evidence;
}

TEST(Evidence, ACureThatMendsBothIsNotEnoughIfANarrowerOneMendsOnlyOne) {
  const Evidence first =
      reduced_kernel({{kNarrowSwitch, Answer::Fails}, {kBroadSwitch, Answer::Cures}});
  const Answers of_second = {{kNarrowSwitch, Answer::Cures}, {kBroadSwitch, Answer::Cures}};
  EXPECT_EQ(likeness_so_far(first, long_kernel(of_second)), Likeness::Different);
  EXPECT_EQ(likeness_so_far(first, reduced_kernel(of_second)), Likeness::Different);
  EXPECT_EQ(likeness_so_far(first, long_kernel(first.answers)), Likeness::Same);
}

Evidence rejected_with(const std::string& log) {
  Evidence evidence = long_kernel();
  evidence.result = runner::classify(
      {.how = runner::protocol::CallFailed{"clBuildProgram", 0, runner::protocol::Blame::Source,
                                           "<kernel>:3:7: error: " + log}});
  return evidence;
}

TEST(Evidence, OneComplaintAboutSeveralTypesIsOneBug) {
  const Evidence pointer = rejected_with("passing 'int *' to '__generic int *' is not allowed");
  for (const char* types : {"'struct S *' to 'T *' (aka '__generic struct S *')",
                            "'T' (aka 'struct S') to 'int4' (vector of 4 'int' values)"}) {
    const Evidence other = rejected_with(std::string("passing ") + types + " is not allowed");
    EXPECT_NE(pointer.result.signature, other.result.signature);
    EXPECT_TRUE(is_same_bug(pointer, other)) << types;
  }
  EXPECT_FALSE(is_same_bug(pointer, rejected_with("casting 'int *' to 'char *' is not allowed")));
  EXPECT_FALSE(is_same_bug(rejected_with("use of undeclared identifier 'ctz'"),
                           rejected_with("use of undeclared identifier 'popcount'")));
}

Evidence unselected(const std::string& node) {
  Evidence evidence = long_kernel();
  evidence.result = runner::classify({.how = runner::Died{{0, SIGABRT}, {}},
                                      .err = "LLVM ERROR: Cannot select: 0x7f51601: " + node});
  return evidence;
}

TEST(Evidence, OneMissingOperationIsOneBugWhateverItsOperands) {
  const Evidence load =
      unselected("v2i32,ch = AtomicLoad<(load (s64) from %ir.30)> 0x7f4:1, 0x7f5");
  const Evidence other = unselected("v2i32,ch = AtomicLoad<(\"noclobber\" load (s64))> 0x7f6");
  EXPECT_NE(load.result.signature, other.result.signature);
  EXPECT_TRUE(is_same_bug(load, other));
  EXPECT_FALSE(is_same_bug(load, unselected("v2i32 = AMDGPUISD::BFE_I32 0x7f4")));
  Evidence elsewhere = other;
  elsewhere.result.title = "SIGSEGV in schedule";
  EXPECT_FALSE(is_same_bug(load, elsewhere));
}

TEST(Evidence, TheNarrowestCureIsAskedFirstAndBroaderRewritesNever) {
  const Evidence known = reduced_kernel({{kUnoptimised, Answer::Cures},
                                         {kPlainClz, Answer::Fails},
                                         {kUnrolled, Answer::Cures},
                                         {kVolatile, Answer::Cures}});
  Evidence other = long_kernel();
  std::vector<Experiment> asked;
  for (auto next = compare(known, other); next.index() == 1; next = compare(known, other)) {
    EXPECT_FALSE(is_same_bug(known, other));
    asked.push_back(std::get<Experiment>(next));
    other.answers.push_back({asked.back(), known.answer_to(asked.back()).value()});
  }
  EXPECT_THAT(asked, testing::ElementsAre(kUnrolled, kUnoptimised, kPlainClz));
  EXPECT_TRUE(is_same_bug(known, other));
}

TEST(Evidence, ACureThatCannotBeTriedProvesNothing) {
  const Evidence known =
      reduced_kernel({{kUnoptimised, Answer::Cures}, {kUnrolled, Answer::Cures}});
  for (const Answer answer : {Answer::Absent, Answer::Silent, Answer::Fails})
    EXPECT_FALSE(
        is_same_bug(known, long_kernel({{kUnoptimised, Answer::Cures}, {kUnrolled, answer}})));
}

TEST(Evidence, WithoutACureOnlyTheSameSingleCallIsAHit) {
  const Answers incurable = {{kUnoptimised, Answer::Fails}};
  EXPECT_EQ(likeness_so_far(reduced_kernel(incurable), reduced_kernel(incurable)),
            Likeness::Unproven);
  EXPECT_EQ(likeness_so_far(reduced_kernel(incurable), long_kernel(incurable)), Likeness::Unproven);
  const Evidence call = reduced_kernel(incurable, "sin on float");
  EXPECT_TRUE(is_same_bug(call, reduced_kernel(incurable, "sin on float")));
  EXPECT_FALSE(is_same_bug(call, reduced_kernel(incurable, "cos on float")));
  EXPECT_FALSE(is_same_bug(call, reduced_kernel({{kUnoptimised, Answer::Cures}}, "sin on float")));
}

TEST(Evidence, TheBroadCureOfOneCallSaysNothingOfOtherCode) {
  const Answers broad = {{kUnoptimised, Answer::Cures}};
  EXPECT_FALSE(is_same_bug(reduced_kernel(broad, "clz on int"), long_kernel(broad)));
  const Answers aimed = {{kUnoptimised, Answer::Cures}, {kPlainClz, Answer::Cures}};
  EXPECT_TRUE(is_same_bug(reduced_kernel(aimed, "clz on int"), long_kernel(aimed)));
}

TEST(Evidence, AllRewritesOfTheGuiltyBuiltinCount) {
  const Experiment wider{Experiment::Kind::Rewrite, "call clz in a wider type", "clz"};
  const auto call = [&](Answer to_plain_code) {
    return reduced_kernel({{wider, Answer::Cures}, {kPlainClz, to_plain_code}}, "clz on int");
  };
  EXPECT_FALSE(is_same_bug(call(Answer::Cures), call(Answer::Fails)));
  EXPECT_TRUE(is_same_bug(call(Answer::Cures), call(Answer::Absent)));
}

TEST(Evidence, ASeriousCallNeverHidesBehindAMinorOne) {
  Evidence minor = reduced_kernel({}, "fmin on float");
  minor.severity = Severity::Minor;
  Evidence serious = long_kernel();
  serious.call = minor.call;
  EXPECT_FALSE(is_same_bug(minor, serious));

  Evidence on_double = long_kernel();
  on_double.call = "fmin on double";
  EXPECT_FALSE(is_same_bug(serious, on_double));
  on_double.severity = Severity::Minor;
  EXPECT_TRUE(is_same_bug(minor, on_double));
}

TEST(Evidence, AMiscompileIsOneBugWhateverItsSymptom) {
  const Evidence known = reduced_kernel({{kBroadSwitch, Answer::Cures}});
  EXPECT_TRUE(is_same_bug(known, long_kernel(known.answers, Outcome::MemoryError)));
  EXPECT_FALSE(is_same_bug(known, long_kernel(known.answers, Outcome::BuildError)));
}

}  // namespace
}  // namespace clhunt::diagnosis
