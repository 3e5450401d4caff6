// bench-field [--no-reduce] GENERATOR LAUNCHER SECONDS SEED TARGET...
// Gives clhunt and an outside fuzzer the same CPU time on each target, and prints how they compare.
#include <fmt/core.h>

#include <algorithm>

#include "tools/benchmarks/support/measuring.hpp"
#include "tools/benchmarks/support/outside_fuzzer.hpp"
#include "tools/benchmarks/support/own_fuzzer.hpp"

namespace clhunt::bench {
namespace {

constexpr const char* kUsage = "[--no-reduce] GENERATOR LAUNCHER SECONDS SEED TARGET...";
constexpr size_t kLeastArguments = 5;

// The two side measurements get these shares of SECONDS.
constexpr double kShareForSeparateProcesses = 0.2;
constexpr double kShareForScaling = 0.5;
constexpr size_t kKernelsSampled = 400;

size_t median_size(std::vector<Case> cases) {
  std::ranges::sort(cases, {}, [](const Case& test) { return test.source().size(); });
  return cases[cases.size() / 2].source().size();
}

void print_own_run(const OwnRun& run) {
  const std::vector<campaign::Finding> findings = run.distinct_findings();
  fmt::print("  clhunt:  {:.0f} CPU s, {} tests, {} findings, and {} hangs or not told apart\n",
             run.cpu_seconds, run.records.tests(), findings.size(),
             run.records.findings.size() - findings.size());
  for (const campaign::Finding& finding : findings)
    fmt::print("    {:.90} [{}]\n", finding.lead.result().title,
               campaign::joined(finding.lead.cause));

  const campaign::TargetRecord& target = run.target();
  const auto percent = [&](double seconds) { return 100 * seconds / run.records.campaign.seconds; };
  fmt::print(
      "    time: {:.0f}% in tests that ended, {:.0f}% in tests cut short, {:.0f}% confirming, "
      "{:.0f}% reducing\n",
      percent(target.driver_cpu_seconds - target.timed_out_seconds),
      percent(target.timed_out_seconds), percent(target.triage_seconds),
      percent(target.reducing_seconds));
  fmt::print("    CPU time in the driver: {:.1f}%\n",
             100 * (1 - run.outside_driver_seconds / run.cpu_seconds));
}

void print_outside_run(const OutsideRun& run) {
  fmt::print(
      "  outside: {:.0f} CPU s, {} tests, {} findings, and {} kernels that Clang rejects too; "
      "{:.0f}% of the time in timeouts\n",
      run.cpu_seconds, run.tests, run.findings.size(), run.invalid_kernels,
      100 * run.timed_out_seconds / run.cpu_seconds);
  for (const auto& [signature, title] : run.findings) fmt::print("    {:.90}\n", title);
}

void print_rates(const OwnRun& ours, const OutsideRun& theirs, double separate) {
  const double their_rate = per_hour(theirs.tests, theirs.cpu_seconds);
  fmt::print("  tests per CPU-hour: outside {:.0f}, a process per test {:.0f}\n", their_rate,
             separate);
  for (const auto& [what, rate] : {std::pair("whole campaign", ours.tests_an_hour()),
                                   std::pair("testing alone", ours.tests_an_hour_of_testing())}) {
    fmt::print("    clhunt, {}: {:.0f}; {:.1f} times outside, {:.1f} times a process per test\n",
               what, rate, rate / their_rate, rate / separate);
  }
}

void print_scaling(const runner::Target& target, uint64_t seed, runner::Seconds time) {
  const Scaling scaling = measure_scaling(target, seed, time);
  fmt::print(
      "{} tests on {}: one job takes {:.0f} s and keeps {:.2f} cores busy\n  two jobs: {:.2f} "
      "times as fast; two campaigns side by side: {:.2f} times\n",
      scaling.tests, target.label(), scaling.seconds_of_one_job, scaling.cores_of_one_job,
      scaling.two_jobs, scaling.two_campaigns);
}

void measure(std::vector<std::string> words) {
  const Reducing reducing = std::erase(words, "--no-reduce") > 0 ? Reducing::Off : Reducing::On;
  if (words.size() < kLeastArguments) throw std::invalid_argument(std::string("needs ") + kUsage);
  const OutsideFuzzer fuzzer{std::filesystem::canonical(words[0]),
                             std::filesystem::canonical(words[1])};
  const runner::Seconds time(std::stod(words[2]));
  const uint64_t seed = std::stoull(words[3]);
  std::vector<runner::Target> targets;
  for (const std::string& name : std::span(words).subspan(4)) targets.push_back(target_named(name));

  std::vector<OutsideRun> theirs;
  size_t our_findings = 0;
  size_t their_findings = 0;
  for (const runner::Target& target : targets) {
    const std::vector<Case> cases =
        generated_cases(target.device.capabilities, seed, kKernelsSampled);
    fmt::print("{}, median kernel {} bytes\n", target.label(), median_size(cases));
    const OwnRun ours = run_own_fuzzer(target, seed, time, reducing);
    print_own_run(ours);
    theirs.push_back(run_outside_fuzzer(fuzzer, target, seed, ours.cpu_seconds));
    print_outside_run(theirs.back());
    print_rates(ours, theirs.back(),
                tests_an_hour_in_separate_processes(target, cases,
                                                    time.count() * kShareForSeparateProcesses));
    our_findings += ours.distinct_findings().size();
    their_findings += theirs.back().findings.size();
  }
  const size_t disputed = disputed_seeds(theirs).size();
  fmt::print(
      "Findings: clhunt {}; outside {}, and {} kernels on which drivers differ; ratio {:.1f}\n",
      our_findings, their_findings, disputed,
      static_cast<double>(our_findings) /
          static_cast<double>(std::max<size_t>(their_findings + disputed, 1)));
  print_scaling(targets[0], seed, time * kShareForScaling);
}

}  // namespace
}  // namespace clhunt::bench

int main(int count, char** arguments) {
  return clhunt::bench::run_main({arguments, static_cast<size_t>(count)},
                                 clhunt::bench::kLeastArguments, clhunt::bench::kUsage,
                                 clhunt::bench::measure);
}
