#include "campaign/fuzz/schedule.hpp"

#include <gmock/gmock.h>

namespace clhunt::campaign {
namespace {

Schedule::Time at_second(int second) { return Schedule::Time(std::chrono::seconds(second)); }

TEST(Schedule, OneOutageIsOnePauseHoweverManyJobsSeeIt) {
  Schedule schedule(1, at_second(0), std::nullopt);
  for (int job = 0; job < 20; ++job) EXPECT_EQ(schedule.pause(0, at_second(5)), runner::Seconds(2));
  EXPECT_THAT(schedule.targets_by_need(at_second(6)), testing::IsEmpty());
  EXPECT_EQ(schedule.pause(0, at_second(7)), runner::Seconds(4));
}

TEST(Schedule, ReducingWaitsWhileItHasHadMoreThanHalfOfATargetsTime) {
  Schedule schedule(2, at_second(0), runner::Seconds(100));
  const runner::Seconds turn = schedule.begin_turn(0, {});
  EXPECT_FALSE(schedule.may_reduce(0)) << "a turn in flight counts";
  schedule.end_turn(0, turn, runner::Seconds(10));
  EXPECT_THAT(schedule.targets_by_need(at_second(10)), testing::ElementsAre(1, 0));
  EXPECT_TRUE(schedule.may_reduce(1));
  for (const bool has_caught_up : {false, true}) {
    schedule.begin_fuzzing(0);
    schedule.end_fuzzing(0, runner::Seconds(6), 1);
    EXPECT_EQ(schedule.may_reduce(0), has_caught_up);
  }
}

TEST(Schedule, TurnsDouble) {
  Schedule schedule(1, at_second(0), std::nullopt);
  const runner::Seconds first = schedule.begin_turn(0, {});
  EXPECT_EQ(schedule.begin_turn(0, first), 2 * first);
  EXPECT_EQ(schedule.begin_turn(0, 3 * first), 4 * first);
}

TEST(Schedule, AShortCampaignHasShortTurns) {
  Schedule minute(1, at_second(0), runner::Seconds(60));
  EXPECT_DOUBLE_EQ(minute.begin_turn(0, {}).count(), 10);
  Schedule night(1, at_second(0), runner::Seconds(30'000));
  EXPECT_DOUBLE_EQ(night.begin_turn(0, {}).count(), 30);
}

}  // namespace
}  // namespace clhunt::campaign
