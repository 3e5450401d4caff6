// bench-clsmith GENERATOR LAUNCHER SECONDS SEED TARGET...
// Gives a fuzzer with CLSmith's command lines this much CPU time on each target, and prints what it
// finds. docs/benchmarks.md sets that beside `clhunt fuzz`.
#include <fmt/core.h>

#include "tools/benchmarks/support/measuring.hpp"
#include "tools/benchmarks/support/outside_fuzzer.hpp"

namespace clhunt::bench {
namespace {

constexpr const char* kUsage = "GENERATOR LAUNCHER SECONDS SEED TARGET...";
constexpr size_t kLeastArguments = 5;

void print_run(const runner::Target& target, const OutsideRun& run) {
  fmt::print(
      "{}: {:.0f} CPU s, {} tests, {} findings, and {} kernels that Clang rejects too; {:.0f}% of "
      "the time in timeouts\n",
      target.label(), run.cpu_seconds, run.tests, run.findings.size(), run.invalid_kernels,
      100 * run.timed_out_seconds / run.cpu_seconds);
  for (const auto& [signature, title] : run.findings) fmt::print("  {:.160}\n", title);
  // It has no oracle, so a kernel on which two drivers differ stands for a wrong result.
  for (const auto& [seed, hash] : run.outputs)
    fmt::print("  output of seed {}: {:016x}\n", seed, hash);
}

void measure(const std::vector<std::string>& words) {
  const OutsideFuzzer fuzzer{std::filesystem::canonical(words[0]),
                             std::filesystem::canonical(words[1])};
  for (const std::string& name : std::span(words).subspan(4)) {
    const runner::Target target = target_named(name);
    print_run(target,
              run_outside_fuzzer(fuzzer, target, std::stoull(words[3]), std::stod(words[2])));
  }
}

}  // namespace
}  // namespace clhunt::bench

int main(int count, char** arguments) {
  return clhunt::bench::run_main({arguments, static_cast<size_t>(count)},
                                 clhunt::bench::kLeastArguments, clhunt::bench::kUsage,
                                 clhunt::bench::measure);
}
