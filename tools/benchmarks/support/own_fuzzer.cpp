#include "tools/benchmarks/support/own_fuzzer.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <future>
#include <map>

#include "process/scratch_folder.hpp"
#include "process/usage.hpp"
#include "runner/runner.hpp"
#include "tools/benchmarks/support/measuring.hpp"

namespace clhunt::bench {
namespace {

constexpr uint64_t kTestsForAnEstimate = 48;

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

// Steering would make the tests depend on the order in which the jobs end.
void run_fixed_tests(const runner::Target& target, uint64_t seed, uint64_t tests, int jobs) {
  const process::ScratchFolder folder;
  run_quietly({.targets = {target},
               .folder = folder.path(),
               .tests = tests,
               .jobs = jobs,
               .seed = seed,
               .reduce = false,
               .steer = false});
}

}  // namespace

std::vector<campaign::Finding> OwnRun::distinct_findings() const {
  std::vector<campaign::Finding> distinct;
  for (const campaign::Finding& finding : records.findings) {
    const campaign::Failure& lead = finding.lead;
    const bool is_told_apart =
        lead.is_reduced() || lead.result().signature_tells_cause || !lead.evidence.call.empty();
    if (is_told_apart && lead.result().outcome != Outcome::Hang) distinct.push_back(finding);
  }
  return distinct;
}

double OwnRun::tests_an_hour() const { return per_hour(records.tests(), cpu_seconds); }

double OwnRun::tests_an_hour_of_testing() const {
  return tests_an_hour() /
         (1 - (target().triage_seconds + target().reducing_seconds) / records.campaign.seconds);
}

OwnRun run_own_fuzzer(const runner::Target& target, uint64_t seed, runner::Seconds time,
                      Reducing reducing) {
  const process::ScratchFolder folder;
  OwnRun run{reducing};
  FrontendClock frontends;
  const double own_before = own_cpu_seconds();
  run.cpu_seconds = cpu_seconds_of([&] {
    run.records = run_quietly({.targets = {target},
                               .folder = folder.path(),
                               .time = time,
                               .seed = seed,
                               .reduce = reducing == Reducing::On},
                              [&](const campaign::Progress&) { frontends.look(); });
  });
  run.outside_driver_seconds = own_cpu_seconds() - own_before + frontends.seconds();
  return run;
}

double tests_an_hour_in_separate_processes(const runner::Target& target,
                                           const std::vector<Case>& cases, double cpu_seconds) {
  double spent = 0;
  uint64_t tests = 0;
  for (const Case& test : cases) {
    if (spent >= cpu_seconds) break;
    spent +=
        cpu_seconds_of([&] { runner::Runner(target, {.timeout = runner::Seconds(3)}).run(test); });
    ++tests;
  }
  return per_hour(tests, spent);
}

Scaling measure_scaling(const runner::Target& target, uint64_t seed, runner::Seconds time) {
  const double trial =
      wall_seconds_of([&] { run_fixed_tests(target, seed, kTestsForAnEstimate, 1); });
  const auto tests = static_cast<uint64_t>(time.count() / trial * kTestsForAnEstimate) + 1;
  const auto run = [&](int jobs) { run_fixed_tests(target, seed, tests, jobs); };

  double alone = 0;
  const double cpu = cpu_seconds_of([&] { alone = wall_seconds_of([&] { run(1); }); });
  const double with_two_jobs = wall_seconds_of([&] { run(2); });
  const double side_by_side = wall_seconds_of([&] {
    std::future<void> other = std::async(std::launch::async, run, 1);
    run(1);
    other.get();
  });
  return {alone / with_two_jobs, 2 * alone / side_by_side, cpu / alone, tests, alone};
}

}  // namespace clhunt::bench
