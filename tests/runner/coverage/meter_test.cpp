#include "runner/coverage/meter.hpp"

#include <gmock/gmock.h>

#include "runner/coverage/reach.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/runner/coverage/test_cache.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::runner::coverage {
namespace {

using testing::Contains;
using testing::Field;
using testing::HasSubstr;

Measured measure_sample(Meter& meter, const std::string& remark = "") {
  return meter.measure([&](Runner& runner) { return runner.run(sample_case(remark)); });
}

// One test, since filling a map takes seconds.
TEST(Meter, CountsEachBlockOnceAcrossCrashesJobsAndRuns) {
  use_test_cache();
  const process::ScratchFolder map;
  const auto meter_for = [&](const std::string& fault) {
    return Meter(planted::planted_target({"PLANTED_FAULT=" + fault, "PLANTED_TRIGGER=bad"}), {},
                 map.path());
  };
  Meter meter = meter_for("crash");
  const Measured first = measure_sample(meter);
  ASSERT_EQ(meter.obstacle(), std::nullopt);
  EXPECT_EQ(first.result.outcome, Outcome::Pass);
  EXPECT_GT(first.new_blocks, 50'000);
  const Reach before = reach_in(map.path(), "");
  // A living worker's threads may reach a few more blocks on their way to sleep.
  const auto is_about = [](uint64_t counted) {
    return testing::AllOf(testing::Ge(counted), testing::Lt(counted + 100));
  };
  EXPECT_THAT(before.blocks(), is_about(first.new_blocks));
  // The planted driver loads PoCL, which loads its device. PoCL's compiled kernels do not count.
  EXPECT_THAT(before.libraries, Contains(Field(&LibraryReach::path, HasSubstr("pocl-devices"))));
  EXPECT_THAT(before.libraries, Not(Contains(Field(&LibraryReach::path, HasSubstr("/k.so")))));

  const Measured crashed = measure_sample(meter, "bad");
  EXPECT_THAT(crashed.result.title, HasSubstr("SIGSEGV in clhunt::planted::planted_crash"));
  EXPECT_FALSE(crashed.was_cut_short);
  EXPECT_THAT(named_functions(reach_in(map.path(), "").without(before)),
              Contains(Field(&NamedFunction::name, "clhunt::planted::planted_crash()")));

  const Measured restarted = measure_sample(meter);
  EXPECT_EQ(restarted.result.outcome, Outcome::Pass);
  EXPECT_LT(restarted.new_blocks, first.new_blocks / 100);

  Meter trapping = meter_for("trap");
  const Measured trapped = measure_sample(trapping, "bad");
  EXPECT_EQ(trapped.result.signal, "SIGTRAP");
  EXPECT_FALSE(trapped.was_cut_short);
  EXPECT_LT(trapped.new_blocks, first.new_blocks / 100);
  EXPECT_THAT(
      reach_in(map.path(), "").blocks(),
      is_about(first.new_blocks + crashed.new_blocks + restarted.new_blocks + trapped.new_blocks));

  // It objects in one case only, so the others can still be measured.
  Meter touchy = meter_for("object-to-breakpoints");
  const Measured spoilt = measure_sample(touchy, "bad");
  EXPECT_EQ(spoilt.result.outcome, Outcome::Pass);
  EXPECT_TRUE(spoilt.was_cut_short);
  EXPECT_EQ(touchy.obstacle(), std::nullopt);
}

TEST(Meter, GoesOnWithoutBreakpointsIfTheDriverObjects) {
  use_test_cache();
  const process::ScratchFolder map;
  Meter meter(
      planted::planted_target({"PLANTED_FAULT=object-to-breakpoints", "PLANTED_PHASE=init"}), {},
      map.path());
  EXPECT_EQ(measure_sample(meter).result.outcome, Outcome::Pass);
  EXPECT_THAT(meter.obstacle().value_or(""), HasSubstr("fails even on a trivial kernel"));
  EXPECT_EQ(meter.runner().run(sample_case()).outcome, Outcome::Pass);
}

TEST(Meter, SaysThatItCannotWriteItsMap) {
  use_test_cache();
  const process::ScratchFolder folder;
  Meter meter(planted::planted_target({}), {}, folder.path() / "map");
  std::filesystem::remove(folder.path() / "map");
  EXPECT_EQ(measure_sample(meter).result.outcome, Outcome::Pass);
  EXPECT_THAT(meter.obstacle().value_or(""), HasSubstr("cannot write"));
}

}  // namespace
}  // namespace clhunt::runner::coverage
