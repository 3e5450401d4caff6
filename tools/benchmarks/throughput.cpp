// bench-throughput [DEVICE-OR-LIBRARY [KERNELS [SEED]]]
// Runs the same generated kernels as a campaign does, and with a process for each, and says what
// share of the campaign's CPU time goes into generating and checking.
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <functional>

#include "campaign/campaign.hpp"
#include "campaign/examine/examine.hpp"
#include "campaign/fuzz/schedule.hpp"
#include "process/scratch_folder.hpp"

namespace clhunt {
namespace {

// Children count once they have ended, so all that `work` starts must end within it.
double cpu_seconds_of(const std::function<void()>& work) {
  const auto used = [] {
    double seconds = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
      rusage usage{};
      ::getrusage(who, &usage);
      for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
        seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
      }
    }
    return seconds;
  };
  const double before = used();
  work();
  return used() - before;
}

std::vector<Case> generated_cases(const Capabilities& device, uint64_t seed, size_t count) {
  oracle::Frontend frontend;
  std::vector<Case> cases;
  for (; cases.size() < count; ++seed) {
    Case test = generator::generate_kernel({.seed = seed, .device = device}).test;
    const oracle::Judgement judgement = oracle::judge(frontend, test, device);
    campaign::adopt_expectations(test, judgement);
    if (judgement.verdict == oracle::Verdict::Defined) cases.push_back(std::move(test));
  }
  return cases;
}

void measure(const runner::Target& target, size_t count, uint64_t seed) {
  std::vector<Case> cases;
  const double making =
      cpu_seconds_of([&] { cases = generated_cases(target.device.capabilities, seed, count); });

  // The campaign's first look at a test ends after the same 3 seconds.
  std::vector<Case> passing;
  double separate = 0;
  double separate_passing = 0;
  for (const Case& test : cases) {
    runner::Result result;
    const double cpu = cpu_seconds_of(
        [&] { result = runner::Runner(target, {.timeout = runner::Seconds(3)}).run(test); });
    separate += cpu;
    if (result.outcome != Outcome::Pass) continue;
    separate_passing += cpu;
    passing.push_back(test);
  }

  double seen_in_worker = 0;
  size_t passed_in_batches = 0;
  const double batched = cpu_seconds_of([&] {
    runner::Runner runner(target);
    for (std::span<const Case> rest = passing; !rest.empty();) {
      const size_t size = std::min(rest.size(), campaign::kLargestUnit);
      for (const runner::Result& result : runner.run_batch(rest.first(size))) {
        seen_in_worker += result.cpu_seconds;
        passed_in_batches += result.outcome == Outcome::Pass ? 1 : 0;
      }
      rest = rest.subspan(size);
    }
  });

  fmt::print("Batched, {} of {} pass again, in {:.1f} CPU-seconds, {:.1f} of them in the worker\n",
             passed_in_batches, passing.size(), batched, seen_in_worker);
  if (batched < 0.9 * seen_in_worker)
    throw std::runtime_error("a worker's CPU time was not counted");

  const process::ScratchFolder folder;
  const double whole = cpu_seconds_of([&] {
    campaign::run_campaign({.targets = {target},
                            .folder = folder.path(),
                            .tests = count,
                            .seed = seed,
                            .reduce = false,
                            .steer = false},
                           {[](const campaign::Progress&) {}, [](const std::string&) {}});
  });

  const auto rate = [](size_t tests, double seconds) {
    return static_cast<double>(tests) / seconds;
  };
  fmt::print("{}, {} kernels from seed {}, {} of which pass; tests per CPU-second:\n",
             target.label(), count, seed, passing.size());
  fmt::print(
      "  passing kernels: a process per test {:.2f}, warm and batched {:.2f}, ratio {:.2f}\n",
      rate(passing.size(), separate_passing), rate(passing.size(), batched),
      separate_passing / batched);
  fmt::print(
      "  all kernels: a process per test {:.2f}, a campaign with confirmations {:.2f}, ratio "
      "{:.2f}\n",
      rate(count, separate + making), rate(count, whole), (separate + making) / whole);
  fmt::print("  generating and checking: {:.1f} ms a kernel, {:.1f}% of the campaign\n",
             1000 / rate(count, making), 100 * making / whole);
}

}  // namespace
}  // namespace clhunt

int main(int count, char** arguments) try {
  const std::string name = count > 1 ? arguments[1] : "pocl";
  clhunt::runner::TargetRequest request;
  (name.find('/') == std::string::npos ? request.devices : request.libraries).push_back(name);
  clhunt::measure(clhunt::runner::resolve_target(request),
                  count > 2 ? std::stoul(arguments[2]) : 128,
                  count > 3 ? std::stoull(arguments[3]) : 1);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench-throughput: %s\n", error.what());
  return 2;
}
