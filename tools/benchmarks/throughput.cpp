// bench-throughput [DEVICE-OR-LIBRARY [KERNELS [SEED]]]
// Runs the same generated kernels warm and batched, and with a process for each. Kernels that fail
// are left out, so this is the most that batching can gain.
#include <fmt/core.h>

#include <algorithm>

#include "campaign/model/tuning.hpp"
#include "runner/runner.hpp"
#include "tools/benchmarks/support/measuring.hpp"

namespace clhunt::bench {
namespace {

void measure(const runner::Target& target, size_t count, uint64_t seed) {
  std::vector<Case> cases;
  const double making =
      cpu_seconds_of([&] { cases = generated_cases(target.device.capabilities, seed, count); });

  // The campaign's first look at a test ends after the same 3 seconds.
  std::vector<Case> passing;

  double separate_passing = 0;
  for (const Case& test : cases) {
    runner::Result result;
    const double cpu = cpu_seconds_of(
        [&] { result = runner::Runner(target, {.timeout = runner::Seconds(3)}).run(test); });

    if (result.outcome != Outcome::Pass) continue;
    separate_passing += cpu;
    passing.push_back(test);
  }

  double seen_in_worker = 0;
  size_t passed_in_batches = 0;
  const double batched = cpu_seconds_of([&] {
    runner::Runner runner(target);
    for (std::span<const Case> rest = passing; !rest.empty();) {
      const size_t size = std::min(rest.size(), campaign::tuning::kLargestUnit);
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

  const auto rate = [](size_t tests, double seconds) {
    return static_cast<double>(tests) / seconds;
  };
  fmt::print("{}, {} kernels from seed {}, {} of which pass; tests per CPU-second:\n",
             target.label(), count, seed, passing.size());
  fmt::print(
      "  passing kernels: a process per test {:.2f}, warm and batched {:.2f}, ratio {:.2f}\n",
      rate(passing.size(), separate_passing), rate(passing.size(), batched),
      separate_passing / batched);
  fmt::print("  generating and checking: {:.1f} ms a kernel\n", 1000 / rate(count, making));
}

void measure_named(const std::vector<std::string>& words) {
  measure(target_named(words.empty() ? "pocl" : words[0]),
          words.size() > 1 ? std::stoul(words[1]) : 128,
          words.size() > 2 ? std::stoull(words[2]) : 1);
}

}  // namespace
}  // namespace clhunt::bench

int main(int count, char** arguments) {
  return clhunt::bench::run_main({arguments, static_cast<size_t>(count)}, 0, "",
                                 clhunt::bench::measure_named);
}
