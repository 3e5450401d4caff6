#include <gmock/gmock.h>
#include <sys/syscall.h>

#include "process/scratch_folder.hpp"
#include "runner/phase_timer.hpp"
#include "runner/runner.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::runner {
namespace {

using testing::HasSubstr;

struct PlantedFault {
  std::string fault;
  Phase phase;
  Outcome outcome;
  std::string title;
  std::string frame;
};

void PrintTo(const PlantedFault& row, std::ostream* out) {
  *out << row.fault << '-' << name_of(row.phase);
}

class Planted : public testing::TestWithParam<PlantedFault> {};

TEST_P(Planted, GetsItsOutcomeAndTheSameSignatureTwice) {
  const PlantedFault& row = GetParam();
  const bool waits_for_timeout = row.fault == "hang" || row.fault == "deadlock";
  // Each forked process counts its parent's memory again, which must not trip the limit first.
  const size_t mebibytes = row.fault == "fork" ? 65536 : 600;
  Runner runner(planted::planted_target({"PLANTED_FAULT=" + row.fault,
                                         "PLANTED_PHASE=" + std::string(name_of(row.phase))}),
                {.timeout = Seconds(waits_for_timeout ? 1 : 60), .memory_bytes = mebibytes << 20});
  const Result result = runner.run(sample_case());
  EXPECT_EQ(result.outcome, row.outcome);
  EXPECT_EQ(result.phase, row.phase);
  EXPECT_THAT(result.title, HasSubstr(row.title));
  if (!row.frame.empty()) {
    EXPECT_THAT(result.frames, testing::Contains(HasSubstr(row.frame)));
  }
  EXPECT_LT(result.log.size(), 20'000U);
  EXPECT_EQ(runner.run(sample_case()).signature, result.signature);
}

INSTANTIATE_TEST_SUITE_P(
    Faults, Planted,
    testing::ValuesIn(std::vector<PlantedFault>{
        {"crash", Phase::Build, Outcome::Crash, "SIGSEGV in clhunt::planted::planted_crash",
         "build_program"},
        {"crash", Phase::Release, Outcome::Crash, "SIGSEGV", "planted_crash"},
        {"thread-crash", Phase::Launch, Outcome::Crash, "SIGSEGV", "planted_crash"},
        {"handled-crash", Phase::Build, Outcome::Crash, "SIGSEGV", "planted_crash"},
        {"abort", Phase::Build, Outcome::Crash, "planted: cannot select node", "abort"},
        {"stack-overflow", Phase::Build, Outcome::Crash, "recursion through", "planted_recursion"},
        {"hang", Phase::Build, Outcome::Hang, "busy in the driver", "planted_spin"},
        {"deadlock", Phase::Build, Outcome::Hang, "every thread waits", "pause"},
        {"eat-memory", Phase::Build, Outcome::OutOfMemory, "more than 600 MiB", ""},
        {"fork", Phase::Build, Outcome::OutOfMemory, "processes", ""},
        {"flood", Phase::Build, Outcome::Hang, "of output", ""},
        {"reject", Phase::Build, Outcome::BuildError, "CL_BUILD_PROGRAM_FAILURE", ""}}));

TEST(Sandbox, DeniesSocketsAndWritesOutsideItsFolder) {
  const process::ScratchFolder outside;
  const std::filesystem::path file = outside.path() / "written";
  const Result result = Runner(planted::planted_target({"PLANTED_FAULT=try-protections",
                                                        "PLANTED_FILE=" + file.string()}))
                            .run(sample_case());
  EXPECT_THAT(result.log, HasSubstr("socket: denied\nscratch: allowed\n"));
  if (::syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) < 1)
    GTEST_SKIP() << "this kernel has no Landlock";
  EXPECT_THAT(result.log, HasSubstr("outside: denied"));
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST(PhaseTimer, TellsAHangFromASlowMachine) {
  const auto expires_at = [](double cpu_share) {
    PhaseTimer timer(Seconds(10), {}, Seconds(0));
    int second = 0;
    while (!timer.has_expired(PhaseTimer::Time(std::chrono::seconds(second)),
                              Seconds(second * cpu_share)))
      ++second;
    return second;
  };
  EXPECT_EQ(expires_at(1), 10);
  EXPECT_EQ(expires_at(0.25), 40);
  EXPECT_EQ(expires_at(8), 10);
  EXPECT_EQ(expires_at(0), 10);
}

}  // namespace
}  // namespace clhunt::runner
