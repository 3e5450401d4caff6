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

TEST(Schedule, ReducingGetsHalfTheTimeAndAllOfTheEnd) {
  Schedule schedule(2, at_second(0), runner::Seconds(100));
  schedule.begin_work(0);
  schedule.end_reducing(0, runner::Seconds(10));
  EXPECT_THAT(schedule.targets_by_need(at_second(10)), testing::ElementsAre(1, 0));
  EXPECT_EQ(schedule.appetite(0, at_second(10)), Appetite::None);
  EXPECT_EQ(schedule.appetite(1, at_second(10)), Appetite::Quick);
  EXPECT_EQ(schedule.appetite(1, at_second(50)), Appetite::AllButSlowCompiles);
  EXPECT_EQ(schedule.appetite(0, at_second(85)), Appetite::AllButSlowCompiles);
  EXPECT_EQ(schedule.appetite(0, at_second(99)), Appetite::None);
}

TEST(Schedule, OneReductionCannotUseUpAShortCampaign) {
  EXPECT_EQ(Schedule(1, at_second(0), runner::Seconds(300)).turn(at_second(0)),
            runner::Seconds(50));
  EXPECT_EQ(Schedule(1, at_second(0), std::chrono::hours(8)).turn(at_second(0)), kLongestTurn);
  EXPECT_EQ(Schedule(1, at_second(0), std::nullopt).turn(at_second(0)), kLongestTurn);
}

}  // namespace
}  // namespace clhunt::campaign
