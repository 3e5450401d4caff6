#include "diagnosis/reproduce.hpp"

#include <gmock/gmock.h>

#include "diagnosis/examine.hpp"
#include "diagnosis/minimise.hpp"
#include "tests/reducer/sample.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr runner::Limits kHalfASecond{.timeout = runner::Seconds(0.5)};

runner::Target shell_compiler(const std::string& planted_command) {
  return runner::resolve_target({.compilers = {planted_command}});
}

TEST(Reproduce, GivesTheFirstFailureAndTheRate) {
  runner::Runner runner(shell_compiler("test -f {} && kill -SEGV $$"));
  const auto every_other = [run = 0](const runner::Result&) mutable { return ++run % 2 == 0; };
  const Reproduction seen = reproduce(
      runner, runner::sample_case(), {.most_runs = 9, .enough_failures = 3, .counts = every_other});
  EXPECT_EQ(seen.result.signal, "SIGSEGV");
  EXPECT_EQ(seen.runs, 6);
  EXPECT_EQ(seen.rate(), 0.5);
}

TEST(Reproduce, RepeatsAPassButNotAHang) {
  runner::Runner runner(shell_compiler("! grep -q stuck {} || sleep 100"), kHalfASecond);
  const Trial three{.most_runs = 3, .enough_failures = 3};
  EXPECT_EQ(reproduce(runner, runner::sample_case(), three).runs, 3);
  const Reproduction hung = reproduce(runner, runner::sample_case("stuck"), three);
  EXPECT_EQ(hung.result.outcome, Outcome::Hang);
  EXPECT_EQ(hung.runs, 1);
}

TEST(Reproduce, ALongKernelOnASimulatorIsNoHang) {
  runner::Runner runner(
      runner::resolve_target({.libraries = {"/usr/lib/oclgrind/liboclgrind-rt-icd.so"}}),
      kHalfASecond);
  syntax::Frontend frontend;
  const Prepared prepared = prepare(frontend, testcase::parse_case(R"(// @global 1
// @arg out uint[1] 1
kernel void k(global uint* out) {
  for (uint i = 0; i < 2000000; i++) *out = *out * *out + i;
})"),
                                    runner.target().device.capabilities);
  ASSERT_EQ(runner.run(prepared.test).outcome, Outcome::Hang);
  EXPECT_EQ(examine(runner, prepared).outcome, Outcome::Pass);
  EXPECT_EQ(runner.limits().timeout, kHalfASecond.timeout);
}

TEST(Reproduce, APlantedHangReducesToItsCause) {
  const runner::Target target = shell_compiler("! grep -q rotate {} || sleep 100");
  const Case test{reducer::kernel_with("o[1] = n * 3; o[2] = rotate(n, 1);")};
  runner::Runner runner(target, kHalfASecond);
  const Minimised minimised =
      minimise(test, target, reproduce(runner, test).result, {.limits = kHalfASecond});
  EXPECT_EQ(minimised.result.outcome, Outcome::Hang);
  EXPECT_TRUE(minimised.confirmed && minimised.finished);
  EXPECT_TRUE(reducer::has_code(minimised.test.run(), "rotate"));
  EXPECT_FALSE(reducer::has_code(minimised.test.run(), "* 3"));
}

}  // namespace
}  // namespace clhunt::diagnosis
