#include "diagnosis/soak.hpp"

namespace clhunt::diagnosis {

Soaked soak(runner::Runner& runner, const Prepared& prepared, const Soak& bounds) {
  const auto start = std::chrono::steady_clock::now();
  const uint64_t most_runs = bounds.most_runs.value_or(bounds.longest ? UINT64_MAX : 1);
  const auto has_time = [&] {
    return !bounds.longest || std::chrono::steady_clock::now() - start < *bounds.longest;
  };
  // No earlier case may share the blame for what a later run shows.
  if (most_runs > 1) runner.retire_worker();
  Soaked soaked{examine(runner, prepared), 1};
  if (is_risky(prepared)) return soaked;
  for (; ran_to_end(soaked.result.outcome) && soaked.runs < most_runs && has_time();
       ++soaked.runs) {
    runner::Result result = runner.run(prepared.test);
    // A wrong result that the first run was excused for is no news.
    const bool was_excused =
        result.outcome == Outcome::WrongResult && soaked.result.outcome == Outcome::Unchecked;
    if (result.outcome != Outcome::Pass && !was_excused) soaked.result = std::move(result);
  }
  return soaked;
}

}  // namespace clhunt::diagnosis
