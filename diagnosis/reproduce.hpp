// Does it fail again? Every command asks that here, so all agree on what a failure is.
#pragma once

#include <functional>
#include <optional>

#include "runner/runner.hpp"

namespace clhunt::diagnosis {

struct Prepared;

enum class Worker : uint8_t {
  Fresh,      // a new one for each run
  Confirmed,  // the present one, but a failure counts only if a new one shows it too
  Same,       // the present one, whatever it has run before
};

// Runs end at the first of the three bounds, at a hang, which is too slow to repeat, and at a case
// that cannot run.
struct Trial {
  uint64_t most_runs = 1;
  uint64_t enough_failures = 1;
  std::optional<runner::Seconds> longest;
  Worker worker = Worker::Fresh;
  bool only_build = false;
  // For screening: replaces the runner's time limit, and a run that outlasts it is taken for a
  // hang.
  std::optional<runner::Seconds> short_limit;
  // Sees every run, and says whether it failed in the way that is asked about.
  std::function<bool(const runner::Result&)> counts = [](const runner::Result& result) {
    return is_failure(result.outcome);
  };
};

struct Reproduction {
  runner::Result result;  // of the first run that failed, or else of the last
  uint64_t failures = 0;
  uint64_t runs = 0;

  double rate() const {
    return runs == 0 ? 0 : static_cast<double>(failures) / static_cast<double>(runs);
  }
};

// A run that outlasts the time limit is a hang, unless the driver may be simulating a long kernel.
// Then it runs again with time for each step that the oracle counts. If that is too long to wait
// for, and the kernel does not end sooner, it is `unchecked`.
Reproduction reproduce(runner::Runner& runner, const Case& test, const Trial& trial = {});

// The same, but each run is examined, so that only the driver's own faults count. Worker::Same
// starts with a new worker here, so that no other case shares the blame.
Reproduction reproduce(runner::Runner& runner, const Prepared& prepared, Trial trial);

// For a failure that needs a worker to age. With neither bound, one run.
Trial until_failure(std::optional<uint64_t> most_runs, std::optional<runner::Seconds> longest = {});

// How many runs it takes to see a failure of this rate, but for the chance `missed`.
uint64_t runs_to_see(double rate, double missed, uint64_t most);

}  // namespace clhunt::diagnosis
