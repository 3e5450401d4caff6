#include "campaign/store/pool.hpp"

#include <gtest/gtest.h>

#include "campaign/fuzz/feedback.hpp"
#include "campaign/model/tuning.hpp"
#include "process/scratch_folder.hpp"
#include "runner/probing.hpp"

namespace clhunt::campaign {
namespace {

KernelRun numbered_kernel(size_t number) {
  KernelRun run = runner::trivial_case().run();
  run.source += "constant int number = " + std::to_string(number) + ";\n";
  return run;
}

TEST(Pool, HoldsAKernelOnceWhateverItsWorth) {
  const process::ScratchFolder folder;
  Pool pool(folder.path());
  pool.add(numbered_kernel(1), 100);
  pool.add(numbered_kernel(1), 300);
  EXPECT_EQ(pool.size(), 1U);
}

TEST(Pool, DropsTheLightestWhenFullAlsoOnDisk) {
  const process::ScratchFolder folder;
  Pool pool(folder.path());
  pool.add(numbered_kernel(0), 1);
  const Path lightest = pool.draw(0).value();
  for (size_t number = 1; number <= tuning::kLargestPool; ++number)
    pool.add(numbered_kernel(number), 100);
  EXPECT_FALSE(exists(lightest));
  EXPECT_EQ(Pool(folder.path()).size(), tuning::kLargestPool);
}

TEST(Pool, AWornKernelGivesWayToAFreshOne) {
  const process::ScratchFolder folder;
  Pool pool(folder.path());
  pool.add(numbered_kernel(1), 400);
  pool.add(numbered_kernel(2), 100);
  const Path first = pool.draw(0.5).value();
  EXPECT_TRUE(first.filename().native().starts_with("400"));
  pool.wear(first, 100);
  EXPECT_NE(pool.draw(0.5), first);
}

TEST(Feedback, KeepsOnlyWhatReachesMoreForItsTimeThanUsual) {
  Feedback feedback;
  for (int test = 0; test < 20; ++test) feedback.observe(Origin::Generated, 100, 1);
  EXPECT_FALSE(feedback.observe(Origin::Generated, 50, 1));
  EXPECT_FALSE(feedback.observe(Origin::Generated, 200, 10));
  EXPECT_GT(feedback.observe(Origin::Generated, 400, 1), tuning::kOrdinaryWorth);
}

TEST(Feedback, GivesMoreTestsToTheOriginThatReachesMore) {
  const auto share_after = [](uint64_t by_mutants) {
    Feedback feedback;
    for (int test = 0; test < 20; ++test) {
      feedback.observe(Origin::Generated, 100, 1);
      feedback.observe(Origin::Mutant, by_mutants, 1);
    }
    return feedback.share_of_mutants();
  };
  EXPECT_LT(share_after(10), tuning::kUsualShareOfMutants);
  EXPECT_GT(share_after(1000), tuning::kUsualShareOfMutants);
}

}  // namespace
}  // namespace clhunt::campaign
