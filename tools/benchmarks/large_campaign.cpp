// bench-large_campaign
// Fills a campaign folder with 1,000 made-up findings and a million tests, then times the commands
// that resume it and report on it.
#include <fmt/core.h>

#include "campaign/store/store.hpp"
#include "campaign/triage/finding_book.hpp"
#include "campaign/triage/traits.hpp"
#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "tools/benchmarks/support/measuring.hpp"

namespace clhunt::bench {
namespace {

constexpr size_t kFindings = 1000;
constexpr size_t kTests = 1'000'000;
constexpr size_t kTestsInAFailure = 20;

// Each finding keeps a whole generated kernel, which is the most that a report has to show.
void fill(const std::filesystem::path& folder) {
  campaign::Store store(folder);
  campaign::TargetRecord target = store.records().targets.at(0);
  campaign::FindingBook book(folder, store, store.records());
  const std::vector<Case> cases = generated_cases(baseline_capabilities(), 1, kFindings);
  std::vector<campaign::Observation> observations;
  syntax::Frontend frontend;
  store.atomically([&] {
    for (uint64_t seed = 0; seed < cases.size(); ++seed) {
      const runner::Result result{
          .outcome = Outcome::Crash,
          .signature = fmt::format("crash-{}", seed),
          .signature_tells_cause = true,
          .title = fmt::format("planted crash {}", seed),
          .frames = std::vector<std::string>(30, "planted::frame (libplanted.so+0x1234)")};
      const campaign::Traits traits =
          campaign::traits_of(frontend, cases[seed], baseline_capabilities());
      book.add({.target = target.name,
                .seed = seed,
                .found_after = static_cast<double>(seed),
                .evidence = {.result = result, .is_complete = true},
                .cause = campaign::cause_of(traits),
                .reduction = campaign::Reduction::Done},
               cases[seed]);
      observations.push_back({traits, "swarm",
                              seed % kTestsInAFailure == 0 ? campaign::Yield::KnownFailure
                                                           : campaign::Yield::Nothing});
    }
    for (target.tests = 0; target.tests < kTests; target.tests += observations.size())
      store.append(target.name, observations);
    target.seeds_used = target.tests;
    store.save(target);
  });
}

void measure(const std::vector<std::string>& /*words*/) {
  const process::ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path() / "hunt";
  const auto seconds_for = [](const std::vector<std::string>& arguments) {
    return wall_seconds_of([&] {
      const process::Finished ran = process::run_to_end(
          {std::filesystem::read_symlink("/proc/self/exe").replace_filename("clhunt"), arguments},
          process::Seconds(600));
      if (!ran.status || ran.status->signal != 0 || ran.status->code > 1)
        throw std::runtime_error("clhunt failed: " + ran.err);
    });
  };
  const auto fuzz_until = [&](size_t tests) {
    return seconds_for({"fuzz", "--compiler", "test -f {}", "--jobs", "1", "--out", folder,
                        "--count", std::to_string(tests)});
  };
  fuzz_until(1);
  fill(folder);
  const double resuming = fuzz_until(kTests + 1);
  const double reporting = seconds_for({"report", folder});
  const campaign::Records records = campaign::read_records(folder);
  fmt::print("{} findings, {} tests\n", records.findings.size(), records.tests());
  fmt::print("  resume, run one test and report: {:.2f} s\n  report: {:.2f} s\n", resuming,
             reporting);
}

}  // namespace
}  // namespace clhunt::bench

int main(int count, char** arguments) {
  return clhunt::bench::run_main({arguments, static_cast<size_t>(count)}, 0, "",
                                 clhunt::bench::measure);
}
