#include "runner/coverage/meter.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "runner/probing.hpp"
#include "testcase/files.hpp"

namespace clhunt::runner::coverage {
namespace {

#if defined(__x86_64__)
constexpr bool kKnowsThisProcessor = true;
#else
constexpr bool kKnowsThisProcessor = false;
#endif

constexpr const char* kMailboxName = "mailbox";
// A worker gets its own copy of the driver's code, and its supervisor holds the lists of blocks.
constexpr size_t kMemoryForBreakpoints = size_t{512} << 20;
// They take about half a second, which is little beside any time limit.
constexpr uint64_t kFewTraps = 20'000;

// A list of blocks says where the driver's code is changed, so nobody else may supply one.
std::optional<std::filesystem::path> private_cache() {
  const char* const caches = std::getenv("XDG_CACHE_HOME");
  const char* const home = std::getenv("HOME");
  std::filesystem::path folder = caches != nullptr ? caches : "";
  if (!folder.is_absolute()) folder = std::filesystem::path(home != nullptr ? home : "") / ".cache";
  if (!folder.is_absolute()) return std::nullopt;
  folder /= "clhunt";
  std::error_code ignored;
  std::filesystem::create_directories(folder.parent_path(), ignored);
  ::mkdir(folder.c_str(), S_IRWXU);
  struct stat facts{};
  const bool is_private = ::stat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) &&
                          facts.st_uid == ::geteuid() &&
                          (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0 &&
                          ::access(folder.c_str(), W_OK) == 0;
  return is_private ? std::optional(folder) : std::nullopt;
}

std::optional<std::string> obstacle_in(const Target& target) {
  if (std::holds_alternative<OfflineCompiler>(target.backend))
    return "the target is an offline compiler, and only a driver's libraries can be measured";
  if (target.far) return "the driver is on the far side of --via";
  if (!kKnowsThisProcessor) return "clhunt can set breakpoints only on x86-64 processors";
  return std::nullopt;
}

Runner runner_with_breakpoints(Target target, Limits limits, const std::filesystem::path& mailbox) {
  target.environment.push_back(std::string(kMailboxSetting) + mailbox.string());
  limits.memory_bytes += kMemoryForBreakpoints;
  return Runner(std::move(target), limits);
}

}  // namespace

Meter::Meter(const Target& target, const Limits& limits, const std::filesystem::path& map)
    : mailbox_file_(scratch_.path() / kMailboxName, sizeof(Mailbox)),
      plain_(target, limits),
      instrumented_(runner_with_breakpoints(target, limits, scratch_.path() / kMailboxName)),
      obstacle_(obstacle_in(target)) {
  if (obstacle_) return;
  instrumented_.limits().blocks_reached = &mailbox().new_blocks;
  testcase::create_folder(map);
  mailbox().map.set(std::filesystem::absolute(map).native());
  mailbox().cache.set(private_cache().value_or(scratch_.path()).native());
}

Measured Meter::measure(const std::function<Result(Runner&)>& test) {
  Measured measured{run_instrumented(test)};
  measured.new_blocks = take_new_blocks(measured.result);
  if (ran_to_end(measured.result.outcome)) return measured;
  plain_.retire_worker();
  const Result with_breakpoints = std::exchange(measured.result, test(plain_));
  measured.was_cut_short =
      is_failure(with_breakpoints.outcome) && !same_failure(with_breakpoints, measured.result);
  if (measured.was_cut_short) look_for_objection();
  return measured;
}

// Sweeps and traps count towards the time limit, but each happens only once. So where they may be
// why the test did not pass, it runs again, and gets further.
Result Meter::run_instrumented(const std::function<Result(Runner&)>& test) {
  for (bool may_sweep = true;; may_sweep = false) {
    const uint64_t traps = mailbox().traps;
    const uint64_t sweeps = mailbox().sweeps;
    const uint64_t known = mailbox().new_blocks;
    Result result = test(runner());
    const bool was_slowed = (may_sweep && mailbox().sweeps != sweeps) ||
                            (mailbox().traps - traps > kFewTraps && mailbox().new_blocks != known);
    const bool may_have_timed_out = result.outcome == Outcome::Hang ||
                                    result.outcome == Outcome::Unchecked ||
                                    result.outcome == Outcome::Invalid;
    if (!was_slowed || !may_have_timed_out) return result;
  }
}

uint64_t Meter::take_new_blocks(const Result& last) {
  if (obstacle_) return 0;
  const bool has_loaded_driver = last.phase != Phase::Init;
  if (std::string reported = mailbox().obstacle.get(); !reported.empty()) {
    obstacle_ = std::move(reported);
  } else if (has_loaded_driver && mailbox().workers == 0) {
    obstacle_ = "ptrace is not allowed";
  } else if (has_loaded_driver && mailbox().libraries == 0) {
    obstacle_ = "no library of the driver has the unwind tables that say where its functions are";
  }
  if (obstacle_) instrumented_.retire_worker();
  const uint64_t before = std::exchange(blocks_taken_, mailbox().new_blocks);
  return blocks_taken_ - before;
}

void Meter::look_for_objection() {
  if (obstacle_ || std::exchange(has_looked_for_objection_, true)) return;
  const Case trivial = trivial_case();
  const auto run = [&](Runner& runner) { return runner.run(trivial); };
  // With a map of its own, since this kernel is none of the caller's tests.
  const Result probed =
      Meter(plain_.target(), plain_.limits(), scratch_.path() / "probe").run_instrumented(run);
  if (!is_failure(probed.outcome)) return;
  plain_.retire_worker();
  if (run(plain_).outcome != Outcome::Pass) return;
  obstacle_ = "with breakpoints, the driver fails even on a trivial kernel: " + probed.title;
  instrumented_.retire_worker();
}

}  // namespace clhunt::runner::coverage
