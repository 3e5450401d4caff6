// bench-api_detection PLANTED-LIBRARY [SEED [FAULT...]]
// Times how long each planted host-API fault takes to show, with clhunt's checks and without, and
// reduces it.
#include <fmt/core.h>

#include <atomic>

#include "diagnosis/minimise.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/load.hpp"
#include "tools/benchmarks/support/measuring.hpp"

namespace clhunt::bench {
namespace {

using generator::ApiProfile;

constexpr runner::Seconds kProfileLimit{60};
constexpr runner::Seconds kGeneralLimit{600};

struct Detection {
  campaign::Finding finding;
  Case test;
};

struct Hunt {
  ApiProfile profile;
  bool checks;
  runner::Seconds limit;
};

std::optional<Detection> first_finding(const runner::Target& target, uint64_t seed, Hunt hunt) {
  const process::ScratchFolder folder;
  std::atomic<bool> found = false;
  const campaign::Records records = run_quietly(
      {.targets = {target},
       .folder = folder.path(),
       .time = hunt.limit,
       .seed = seed,
       .api = hunt.profile,
       .reduce = false,
       .limits = {.guard_zones = hunt.checks, .stop = &found}},
      [&](const campaign::Progress& progress) { found = !progress.records.findings.empty(); });
  fmt::print("  {} profile, {} checks: ", generator::kApiProfileNames.name(hunt.profile),
             hunt.checks ? "with" : "without");
  if (records.findings.empty()) {
    fmt::print("nothing in {:g} s and {} programs\n", hunt.limit.count(), records.tests());
    return std::nullopt;
  }
  const campaign::Finding& finding = records.findings.front();
  fmt::print("confirmed after {:.1f} s: {:.70}\n", finding.found_after,
             finding.lead.result().title);
  return Detection{finding,
                   testcase::load_cases(folder.path() / finding.lead.smallest_file()).at(0).test};
}

size_t calls_in(const Case& test) {
  size_t calls = 0;
  for_each_call(*test.host(), [&](const api::Call&) { ++calls; });
  return calls;
}

void reduce(const runner::Target& target, const Detection& found) {
  diagnosis::Minimised reduced;
  const double seconds = wall_seconds_of(
      [&] { reduced = diagnosis::minimise(found.test, target, found.finding.lead.result()); });
  fmt::print("  reduced from {} calls to {} in {} runs and {:.0f} s{}; {:.0f}% of runs fail\n",
             calls_in(found.test), calls_in(reduced.test), reduced.driver_runs, seconds,
             reduced.confirmed ? "" : ", unconfirmed", 100 * reduced.reproduction_rate);
}

void measure(const std::string& library, uint64_t seed, const std::string& fault) {
  const std::optional<ApiProfile> profile = generator::kApiProfileNames.parse(fault);
  if (!profile) throw std::invalid_argument("no profile is called " + fault);
  const runner::Target target =
      runner::resolve_target({.libraries = {library}, .environment = {"PLANTED_FAULT=" + fault}});
  fmt::print("planted {}\n", fault);
  if (const auto found = first_finding(target, seed, {*profile, true, kProfileLimit}))
    reduce(target, *found);
  first_finding(target, seed, {*profile, false, kProfileLimit});
  first_finding(target, seed, {ApiProfile::General, true, kGeneralLimit});
}

void measure_all(const std::vector<std::string>& words) {
  std::vector<std::string> faults = {"map-callbacks", "threaded-create", "async-write",
                                     "read-churn"};
  if (words.size() > 2) faults.assign(words.begin() + 2, words.end());
  for (const std::string& fault : faults)
    measure(words[0], words.size() > 1 ? std::stoull(words[1]) : 1, fault);
}

}  // namespace
}  // namespace clhunt::bench

int main(int count, char** arguments) {
  return clhunt::bench::run_main({arguments, static_cast<size_t>(count)}, 1,
                                 "PLANTED-LIBRARY [SEED [FAULT...]]", clhunt::bench::measure_all);
}
