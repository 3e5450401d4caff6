#include "process/child.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "process/scratch_folder.hpp"
#include "process/usage.hpp"

namespace clhunt::process {
namespace {

constexpr Seconds kPatience{60};

Command shell(const std::string& script) { return {"sh", {"-c", script}, {}, {}}; }

TEST(Child, GivesOutputAndExitCode) {
  const Finished finished = run_to_end(shell("echo out; echo err >&2; exit 7"), kPatience);
  EXPECT_EQ(finished.out, "out\n");
  EXPECT_EQ(finished.err, "err\n");
  EXPECT_EQ(finished.status.value().code, 7);
}

TEST(Child, GivesTheSignal) {
  EXPECT_EQ(run_to_end(shell("kill -ABRT $$"), kPatience).status.value().signal, SIGABRT);
}

TEST(Child, IsKilledAtTheLimit) {
  EXPECT_FALSE(run_to_end(shell("sleep 1000"), Seconds(0.05)).status);
}

TEST(Child, SetsEnvironmentAndFolder) {
  const ScratchFolder folder;
  const Command command{
      "sh", {"-c", "echo \"$A ${HOME-unset} $(pwd)\""}, {"A=a b", "HOME"}, folder.path()};
  EXPECT_EQ(run_to_end(command, kPatience).out, "a b unset " + folder.path().string() + "\n");
}

TEST(Child, NamesAProgramThatIsMissing) {
  EXPECT_THAT([] { Child(Command{"no-such-program", {}, {}, {}}); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("no-such-program")));
}

TEST(Child, ExchangesMessagesLargerThanThePipe) {
  Child child(shell("cat <&3 >&3"));
  const std::string large(3'000'000, 'x');
  ASSERT_TRUE(child.send(large));
  ASSERT_TRUE(child.send(""));
  EXPECT_EQ(child.receive(kPatience), large);
  EXPECT_EQ(child.receive(kPatience), "");
}

TEST(Child, KeepsTheOrderOfALongQueue) {
  constexpr int kMessages = 100'000;
  Child child(shell("cat <&3 >&3"));
  for (int number = 0; number < kMessages; ++number)
    ASSERT_TRUE(child.send(std::to_string(number)));
  for (int number = 0; number < kMessages; ++number)
    ASSERT_EQ(child.receive(kPatience), std::to_string(number));
}

TEST(Child, ReadsNoInput) {
  EXPECT_EQ(run_to_end(shell("readlink /proc/self/fd/0"), kPatience).out, "/dev/null\n");
}

TEST(Child, OutlivesTheThreadThatStartedIt) {
  std::optional<Child> child;
  std::thread([&] { child.emplace(shell("cat <&3 >&3")); }).join();
  child->send("still here");
  EXPECT_EQ(child->receive(kPatience), "still here");
  EXPECT_GT(usage_of_tree(child->pid()).resident_bytes, 0U);
}

TEST(Child, KeepsBothEndsOfAFlood) {
  const Finished finished =
      run_to_end(shell("echo first; head -c 50000000 /dev/zero; echo last"), kPatience);
  EXPECT_LT(finished.out.size(), 8'000'000U);
  EXPECT_TRUE(finished.out.starts_with("first\n"));
  EXPECT_TRUE(finished.out.ends_with("last\n"));
}

}  // namespace
}  // namespace clhunt::process
