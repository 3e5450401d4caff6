#include "campaign/fuzz/statistics.hpp"

#include <gmock/gmock.h>

namespace clhunt::campaign {
namespace {

struct SecondsForATest {
  double batched = 0;
  double alone = 0;
};

int units_batched(BatchTuner& tuner, int units, SecondsForATest cost) {
  constexpr size_t kTests = 48;
  int batched = 0;
  for (int unit = 0; unit < units; ++unit) {
    const bool together = tuner.should_batch();
    tuner.record(together, kTests, kTests * (together ? cost.batched : cost.alone));
    batched += together ? 1 : 0;
  }
  return batched;
}

TEST(BatchTuner, MostlyTakesTheCheaperWay) {
  BatchTuner batching_pays;
  EXPECT_GE(units_batched(batching_pays, 100, {.batched = 0.2, .alone = 0.5}), 95);
  BatchTuner batching_costs;
  EXPECT_LE(units_batched(batching_costs, 100, {.batched = 0.5, .alone = 0.2}), 8);
}

TEST(BatchTuner, SoonRecoversFromAnUnluckyStart) {
  BatchTuner tuner;
  for (int unit = 0; unit < 2; ++unit) tuner.record(tuner.should_batch(), 6, 6.0);
  EXPECT_GE(units_batched(tuner, 10, {.batched = 0.2, .alone = 0.5}), 9);
}

TEST(BatchTuner, NoticesWhenBatchingStopsPaying) {
  BatchTuner tuner;
  units_batched(tuner, 50, {.batched = 0.2, .alone = 0.5});
  EXPECT_LE(units_batched(tuner, 20, {.batched = 2, .alone = 0.5}), 4);
}

}  // namespace
}  // namespace clhunt::campaign
