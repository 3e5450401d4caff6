// Asks a target whether a case shows one given failure.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "diagnosis/minimise.hpp"
#include "runner/runner.hpp"

namespace clhunt::diagnosis {

struct Probing {
  bool fresh_worker = false;
  // Ends a run once it has taken several times as long as a healthy one.
  bool short_limit = false;
  int attempts = 1;  // stops at the first that fails
};

struct Tally {
  int failures = 0;
  int runs = 0;

  double rate() const { return runs == 0 ? 0 : static_cast<double>(failures) / runs; }
};

// How many attempts it takes to see a failure of this rate, nineteen times in twenty.
int attempts_for(double rate);

// Safe to use from several threads; each gets a warm worker of its own. A stop throws
// runner::Interrupted.
class Prober {
 public:
  Prober(const runner::Target& target, const runner::Result& failure,
         const MinimiseOptions& options)
      : target_(target), failure_(failure), options_(options) {}

  std::optional<runner::Result> probe(const Case& test, Probing how);
  // Runs the case until it has failed `enough` times, or `most` times in all.
  Tally measure(const Case& test, Probing how, int enough, int most);
  // Whether it passes, to the end, in each of so many fresh workers.
  bool passes(const Case& test, int times);

  size_t runs() const { return runs_; }

 private:
  runner::Result run(const Case& test, Probing how, bool only_build);
  runner::Seconds short_limit(bool is_warm) const;
  bool matches(const runner::Result& result) const;

  const runner::Target& target_;
  const runner::Result& failure_;
  const MinimiseOptions& options_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<runner::Runner>> idle_;
  std::set<std::string> other_signatures_;
  std::optional<double> healthy_seconds_;
  std::optional<double> failing_seconds_;  // of the last warm run that showed the failure
  size_t runs_ = 0;
};

// What to assume of the target when judging a kernel that fails on it.
Capabilities capabilities_for(const runner::Target& target, const runner::Result& failure);

}  // namespace clhunt::diagnosis
