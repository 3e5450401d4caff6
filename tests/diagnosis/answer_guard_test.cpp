#include <gmock/gmock.h>

#include "diagnosis/answer_guard.hpp"
#include "diagnosis/minimise.hpp"
#include "reducer/reducer.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::diagnosis {
namespace {

using reducer::has_code;

// Two planted bugs with one signature: only the second needs the optimiser.
class TwoPlantedBugs : public testing::Test {
 protected:
  Minimised minimised(MinimiseOptions options) {
    options.on_other_failure = [this](const Case& other, const runner::Result& result) {
      EXPECT_EQ(result.signature, failure_.signature);
      others_.push_back(other);
    };
    return minimise(test_, target_, failure_, options);
  }

  const runner::Target target_ = runner::resolve_target(
      {.compilers = {"grep -q rotate {} && exit 139; case {options}\"\" in *opt-disable*) exit 0;; "
                     "esac; grep -q kernel {} && exit 139"}});
  const Case test_{reducer::kernel_with("o[1] = n * 3; o[2] = rotate(n, 1); o[3] = min(n, 2);")};
  const runner::Result failure_ = runner::Runner(target_).run(test_);
  std::vector<Case> others_;
};

TEST_F(TwoPlantedBugs, AReductionStaysOnTheFirstAndHandsOverTheSecond) {
  ASSERT_EQ(failure_.outcome, Outcome::Crash);
  ASSERT_FALSE(failure_.signature_tells_cause);
  const Minimised result = minimised({});
  EXPECT_TRUE(result.confirmed && result.finished);
  EXPECT_TRUE(has_code(result.test.run(), "rotate"));
  EXPECT_FALSE(has_code(result.test.run(), "min"));
  const Answers fails_unoptimised = {
      {{Experiment::Kind::Option, "-cl-opt-disable"}, Answer::Fails}};
  EXPECT_EQ(result.answers, fails_unoptimised);
  EXPECT_EQ(result.watched, fails_unoptimised);
  ASSERT_EQ(others_.size(), 1);
  EXPECT_FALSE(has_code(others_.front().run(), "rotate"));
}

TEST_F(TwoPlantedBugs, ALooseReductionTakesWhicheverIsSmaller) {
  EXPECT_FALSE(has_code(minimised({.matching = Matching::Loose}).test.run(), "rotate"));
  EXPECT_THAT(others_, testing::IsEmpty());
}

TEST_F(TwoPlantedBugs, KnownAnswersStandInForTheInputs) {
  Lab lab(target_, {});
  const Answers cured = {{lab.settings().back(), Answer::Cures}};
  const Minimised result = minimised({.lab = &lab, .answers = cured});
  EXPECT_EQ(result.answers, cured);
  EXPECT_FALSE(has_code(result.test.run(), "rotate"));
}

TEST(SingleCall, StaysTheSameFunction) {
  const runner::Target target = runner::resolve_target({.compilers = {"true {}"}});
  const runner::Result wrong{.outcome = Outcome::WrongResult};
  const auto storing = [](const std::string& value) {
    return Case{reducer::kernel_with("*o = " + value + ";")};
  };
  const MinimiseOptions options;
  AnswerGuard guard(storing("n"), target, wrong, options);
  guard.note_best(storing("popcount(n) + clz(n) + rotate(n, 1)"), wrong);
  EXPECT_TRUE(guard.keeps_call(storing("clz(n)"), wrong));
  guard.note_best(storing("popcount(n)"), wrong);
  EXPECT_TRUE(guard.keeps_call(storing("popcount(*o)"), wrong));
  EXPECT_FALSE(guard.keeps_call(storing("clz(n)"), wrong));
}

}  // namespace
}  // namespace clhunt::diagnosis
