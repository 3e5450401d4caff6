// The machine's troubles and the sandbox's rules are never the driver's failure.
#include <gmock/gmock.h>
#include <sys/syscall.h>

#include <future>
#include <thread>

#include "process/scratch_folder.hpp"
#include "process/stopwatch.hpp"
#include "process/usage.hpp"
#include "runner/machine_fault.hpp"
#include "runner/runner.hpp"
#include "testcase/files.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::runner {
namespace {

using testing::HasSubstr;

auto is_machine_fault(const std::string& words) {
  return testing::ThrowsMessage<MachineFault>(HasSubstr(words));
}

Result run_script(const std::string& script, const std::vector<std::string>& environment = {},
                  const Limits& limits = {}) {
  return Runner(resolve_target({.compilers = {script + " # {}"}, .environment = environment}),
                limits)
      .run(sample_case());
}

bool has_landlock() { return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) >= 1; }

TEST(Machine, ADeniedWriteIsNamedWhereItExplainsTheFailure) {
  if (!has_landlock()) GTEST_SKIP() << "this kernel has no Landlock";
  const process::ScratchFolder outside;
  const std::string cache = outside.path() / "new" / "cache";
  EXPECT_THAT([&] { run_script("mkdir -p $CACHE 2>/dev/null", {"CACHE=" + cache + "/"}); },
              is_machine_fault("leave out --env CACHE"));
  const std::string file = outside.path() / "out";
  EXPECT_THAT([&] { run_script("echo > " + file); }, is_machine_fault("it tried " + file));

  const std::string needless_write = "(echo > " + file + ") 2>/dev/null; ";
  EXPECT_EQ(run_script(needless_write + "true").outcome, Outcome::Pass);
  EXPECT_EQ(run_script(needless_write + "kill -ABRT $$", {"LIBRARIES=" + cache}).outcome,
            Outcome::Crash);
}

TEST(Machine, AFileCannotBeTouchedOutsideTheScratchFolder) {
  const process::ScratchFolder outside;
  const std::filesystem::path file = outside.path() / "mine";
  testcase::write_file(file, "text");
  const auto mode = std::filesystem::status(file).permissions();
  const auto time = std::filesystem::last_write_time(file);
  const Result result = run_script(
      "ln -s $FILE link; for name in $FILE link ../$(realpath --relative-to=.. $FILE); do "
      "chmod 777 $name && exit 1; touch -d 2001-01-01 $name && exit 1; done 2>/dev/null; "
      "echo true > own && chmod +x own && touch -d 2001-01-01 own && cp -p own copy && ./copy",
      {"FILE=" + file.string()});
  EXPECT_EQ(result.outcome, Outcome::Pass) << result.log;
  EXPECT_EQ(std::filesystem::status(file).permissions(), mode);
  EXPECT_TRUE(std::filesystem::last_write_time(file) == time);
}

TEST(Machine, TheSandboxsOwnLimitsAreNamed) {
  EXPECT_EQ(run_script("truncate -s 4G sparse").outcome, Outcome::Pass);
  EXPECT_THAT([] { run_script("truncate -s 9G huge"); }, is_machine_fault("(8 GiB)"));
  EXPECT_THAT([] { run_script("echo 'out.o: No space left on device' >&2; kill -ABRT $$"); },
              is_machine_fault("was full"));
  // The socket is never connected.
  EXPECT_THAT([] { run_script("perl -e 'socket(S, 2, 1, 0) or die \"socket: $!\"'"); },
              is_machine_fault("the network"));
  Case large = sample_case();
  std::get<BufferArg>(large.run().arguments[0].value).data.count = size_t{128} << 20;
  Runner runner(planted::planted_target({}), {.memory_bytes = size_t{400} << 20});
  EXPECT_THAT([&] { runner.run(large); }, is_machine_fault("give --memory"));
}

TEST(Machine, AStoppedSandboxDoesNotHang) {
  const process::ScratchFolder folder;
  const std::string go = folder.path() / "go";
  const Seconds timeout(2);
  std::future<Result> result = std::async(std::launch::async, [&] {
    return run_script("until test -e " + go + "; do sleep 0.1; done", {}, {.timeout = timeout});
  });
  std::vector<int> supervisors;
  // Once the supervisor has a child, it has come far enough to be stopped.
  while (supervisors.empty() || process::children_of(supervisors.front()).empty())
    supervisors = process::children_of(::getpid());
  ::kill(supervisors.front(), SIGSTOP);
  std::this_thread::sleep_for(1.5 * timeout);
  testcase::write_file(go, "");
  ::kill(supervisors.front(), SIGCONT);
  EXPECT_EQ(result.get().outcome, Outcome::Pass);
}

TEST(Stopwatch, DoesNotCountTheTimeForWhichWeWereStopped) {
  using std::chrono::milliseconds;
  const process::Stopwatch::Clock::time_point start;
  process::Stopwatch stopwatch(start);
  EXPECT_EQ(stopwatch.elapsed(start + milliseconds(100)), milliseconds(100));
  EXPECT_EQ(stopwatch.elapsed(start + milliseconds(17'000)), milliseconds(350));
  stopwatch.skip(start + milliseconds(17'100));
  EXPECT_EQ(stopwatch.elapsed(start + milliseconds(17'150)), milliseconds(400));
}

}  // namespace
}  // namespace clhunt::runner
