// bench-field GENERATOR LAUNCHER SECONDS SEED TARGET...
// Gives clhunt and an outside fuzzer the same CPU time on each target, and prints how they compare.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "process/scratch_folder.hpp"
#include "process/usage.hpp"
#include "runner/runner.hpp"
#include "tools/benchmarks/support/measuring.hpp"
#include "tools/benchmarks/support/outside_fuzzer.hpp"

namespace clhunt::bench {
namespace {

constexpr double kHour = 3600;
// The two side measurements get these shares of SECONDS.
constexpr double kShareForSeparateProcesses = 0.2;
constexpr double kShareForScaling = 0.25;
constexpr size_t kKernelsSampled = 400;

// Clang runs in children of ours, whose time is clhunt's and not the driver's.
class FrontendClock {
 public:
  void look() {
    for (const int child : process::children_of(::getpid())) {
      std::string name;
      std::ifstream("/proc/" + std::to_string(child) + "/comm") >> name;
      if (name == "clhunt-frontend")
        seen_[child] = std::max(seen_[child], process::usage_of_tree(child).cpu.count());
    }
  }
  double seconds() const {
    double sum = 0;
    for (const auto& [child, cpu] : seen_) sum += cpu;
    return sum;
  }

 private:
  std::map<int, double> seen_;
};

struct OwnRun {
  campaign::Records records;
  double cpu_seconds = 0;
  double outside_driver_seconds = 0;

  double tests_an_hour() const {
    return kHour * static_cast<double>(records.tests()) / cpu_seconds;
  }
  // As for the outside fuzzer, a hang does not count. Nor does what may yet prove a repeat.
  size_t distinct_findings() const {
    return static_cast<size_t>(
        std::ranges::count_if(records.findings, [](const campaign::Finding& finding) {
          return finding.result.outcome != Outcome::Hang &&
                 (finding.reduced || finding.result.signature_tells_cause);
        }));
  }
  double share_fuzzing() const {
    return 1 - records.targets.at(0).reducing_seconds / records.campaign.seconds;
  }
};

OwnRun run_clhunt(const runner::Target& target, uint64_t seed, runner::Seconds time) {
  const process::ScratchFolder folder;
  OwnRun run;
  FrontendClock frontends;
  const double own_before = own_cpu_seconds();
  run.cpu_seconds = cpu_seconds_of([&] {
    run.records =
        run_quietly({.targets = {target}, .folder = folder.path(), .time = time, .seed = seed},
                    [&](const campaign::Progress&) { frontends.look(); });
  });
  run.outside_driver_seconds = own_cpu_seconds() - own_before + frontends.seconds();
  return run;
}

// With the limit of a campaign's first look, and no confirming.
double tests_an_hour_in_separate_processes(const runner::Target& target,
                                           const std::vector<Case>& cases, double cpu_seconds) {
  double spent = 0;
  double tests = 0;
  for (const Case& test : cases) {
    if (spent >= cpu_seconds) break;
    spent +=
        cpu_seconds_of([&] { runner::Runner(target, {.timeout = runner::Seconds(3)}).run(test); });
    ++tests;
  }
  return kHour * tests / spent;
}

size_t median_size(std::vector<Case> cases) {
  std::ranges::sort(cases, {}, [](const Case& test) { return test.source.size(); });
  return cases[cases.size() / 2].source.size();
}

// The same seeds with one job and with two.
double speedup_of_two_jobs(const runner::Target& target, uint64_t seed, uint64_t tests) {
  const auto seconds_with = [&](int jobs) {
    const process::ScratchFolder folder;
    return wall_seconds_of([&] {
      run_quietly({.targets = {target},
                   .folder = folder.path(),
                   .tests = tests,
                   .jobs = jobs,
                   .seed = seed,
                   .reduce = false,
                   .steer = false});
    });
  };
  return seconds_with(1) / seconds_with(2);
}

void print_comparison(const OwnRun& ours, const OutsideRun& theirs, double separate) {
  const double their_rate = kHour * static_cast<double>(theirs.tests) / theirs.cpu_seconds;
  const double fuzzing_rate = ours.tests_an_hour() / ours.share_fuzzing();
  fmt::print(
      "  clhunt:  {:.0f} CPU s, {} tests, {} findings and {} hangs or unreduced; {:.0f}% of the "
      "time reducing\n",
      ours.cpu_seconds, ours.records.tests(), ours.distinct_findings(),
      ours.records.findings.size() - ours.distinct_findings(), 100 * (1 - ours.share_fuzzing()));
  for (const campaign::Finding& finding : ours.records.findings)
    fmt::print("    {:.70} [{}]\n", finding.result.title, campaign::joined(finding.cause));
  fmt::print("  outside: {:.0f} CPU s, {} tests, {} findings; {:.0f}% of the time in timeouts\n",
             theirs.cpu_seconds, theirs.tests, theirs.findings.size(),
             100 * theirs.timed_out_seconds / theirs.cpu_seconds);
  for (const auto& [signature, title] : theirs.findings) fmt::print("    {:.70}\n", title);
  fmt::print("  tests per CPU-hour: outside {:.0f}, a process per test {:.0f}\n", their_rate,
             separate);
  for (const auto& [what, rate] : {std::pair("whole campaign", ours.tests_an_hour()),
                                   std::pair("without reducing", fuzzing_rate)}) {
    fmt::print("    clhunt, {}: {:.0f}; {:.1f} times outside, {:.1f} times a process per test\n",
               what, rate, rate / their_rate, rate / separate);
  }
  fmt::print("  CPU time in the driver: {:.1f}%\n",
             100 * (1 - ours.outside_driver_seconds / ours.cpu_seconds));
}

void measure(const std::vector<std::string>& words) {
  const OutsideFuzzer fuzzer{std::filesystem::canonical(words[0]),
                             std::filesystem::canonical(words[1])};
  const double seconds = std::stod(words[2]);
  const uint64_t seed = std::stoull(words[3]);
  std::vector<runner::Target> targets;
  for (const std::string& name : std::span(words).subspan(4)) targets.push_back(target_named(name));

  std::vector<OwnRun> ours;
  std::vector<OutsideRun> theirs;
  size_t our_findings = 0;
  size_t their_findings = 0;
  for (const runner::Target& target : targets) {
    const std::vector<Case> cases =
        generated_cases(target.device.capabilities, seed, kKernelsSampled);
    fmt::print("{}, median kernel {} bytes\n", target.label(), median_size(cases));
    ours.push_back(run_clhunt(target, seed, runner::Seconds(seconds)));
    theirs.push_back(run_outside_fuzzer(fuzzer, target, seed, ours.back().cpu_seconds));
    print_comparison(
        ours.back(), theirs.back(),
        tests_an_hour_in_separate_processes(target, cases, seconds * kShareForSeparateProcesses));
    our_findings += ours.back().distinct_findings();
    their_findings += theirs.back().findings.size();
  }
  const size_t disputed = disputed_seeds(theirs).size();
  fmt::print(
      "Findings: clhunt {}; outside {}, and {} kernels on which drivers differ; ratio {:.1f}\n",
      our_findings, their_findings, disputed,
      static_cast<double>(our_findings) /
          static_cast<double>(std::max<size_t>(their_findings + disputed, 1)));

  const double tests =
      ours[0].tests_an_hour() / ours[0].share_fuzzing() / kHour * seconds * kShareForScaling;
  fmt::print("Two jobs on {}: {:.2f} times one\n", targets[0].label(),
             speedup_of_two_jobs(targets[0], seed, static_cast<uint64_t>(tests) + 1));
}

}  // namespace
}  // namespace clhunt::bench

int main(int count, char** arguments) {
  return clhunt::bench::run_main({arguments, static_cast<size_t>(count)}, 5,
                                 "GENERATOR LAUNCHER SECONDS SEED TARGET...",
                                 clhunt::bench::measure);
}
