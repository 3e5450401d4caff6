// Runs clhunt's campaigns, and says where their time went.
#pragma once

#include <vector>

#include "campaign/campaign.hpp"

namespace clhunt::bench {

enum class Reducing : uint8_t { On, Off };

struct OwnRun {
  Reducing reducing = Reducing::On;
  campaign::Records records;
  double cpu_seconds = 0;
  double outside_driver_seconds = 0;  // in clhunt itself and its Clang

  const campaign::TargetRecord& target() const { return records.targets.at(0); }
  // As for the outside fuzzer, a hang does not count. Nor does what may yet prove a repeat.
  std::vector<campaign::Finding> distinct_findings() const;
  double tests_an_hour() const;
  // Without the time for confirming and reducing, which a bare loop over tests does not do.
  double tests_an_hour_of_testing() const;
};

OwnRun run_own_fuzzer(const runner::Target& target, uint64_t seed, runner::Seconds time,
                      Reducing reducing);

// With the limit of a campaign's first look, and no confirming.
double tests_an_hour_in_separate_processes(const runner::Target& target,
                                           const std::vector<Case>& cases, double cpu_seconds);

// How much sooner the same tests end than with one job.
struct Scaling {
  double two_jobs = 0;
  double two_campaigns = 0;  // with one job each and nothing shared: what the machine allows
  double cores_of_one_job = 0;
  uint64_t tests = 0;
  double seconds_of_one_job = 0;
};
// One job gets about `time`.
Scaling measure_scaling(const runner::Target& target, uint64_t seed, runner::Seconds time);

}  // namespace clhunt::bench
