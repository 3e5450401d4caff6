// Asks a target whether a case shows one given failure, as a search must for each candidate.
#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <span>

#include "diagnosis/minimise.hpp"
#include "diagnosis/reproduce.hpp"

namespace clhunt::diagnosis {

struct Query {
  Worker worker = Worker::Fresh;
  bool short_limit = false;  // ends a run once it has taken several times as long as a healthy one
  uint64_t most_runs = 1;
  uint64_t enough_failures = 1;
};

// What a target takes whatever the kernel is.
struct Overheads {
  runner::Seconds start{0};  // of a worker
  runner::Seconds build{0};
};

// How many runs a candidate gets if the failure has this rate.
uint64_t attempts_for(double rate);

// Safe to use from several threads; each gets a warm worker of its own. A stop throws
// runner::Interrupted.
class InterestingnessTest {
 public:
  InterestingnessTest(const runner::Target& target, const runner::Result& failure,
                      const MinimiseOptions& options)
      : target_(target), failure_(failure), options_(options), signature_(failure.signature) {}

  Reproduction ask(const Case& test, Query query) { return run(test, query, Wanted::TheFailure); }
  // In fresh workers.
  Reproduction measure_rate(const Case& test);
  // Whether it passes, to the end, in each of so many fresh workers.
  bool passes(const Case& test, uint64_t times);

  // Swaps the worker of the next run for that of another runner of the target.
  void trade_worker(runner::Runner& other);
  // The start is only seen if the next run would need a new worker.
  Overheads measure_overheads(const Case& test);
  // Builds the cases as one program, and gives one run each of the first few. It stops at a launch
  // that ends the worker. If the program does not build, each case runs alone until one fails.
  std::vector<Reproduction> ask_together(std::span<const Case* const> tests);
  // Whether such a program can be believed: how this failing case fails in one, provided that a
  // harmless kernel beside it passes.
  std::optional<runner::Result> failure_in_company(const Case& test);

  size_t runs() const { return runs_; }

 private:
  enum class Wanted : uint8_t { TheFailure, AnythingButAPass };

  Reproduction run(const Case& test, Query query, Wanted wanted);
  std::vector<runner::Result> run_together(std::span<const Case* const> tests);
  // These four need the lock.
  std::unique_ptr<runner::Runner> take_runner();
  void learn_from(const Case& test, Query query, const runner::Result& result);
  runner::Seconds short_limit(bool is_warm) const;
  bool matches(const runner::Result& result) const;

  const runner::Target& target_;
  const runner::Result& failure_;
  const MinimiseOptions& options_;
  std::mutex mutex_;
  std::string signature_;  // a stored one becomes as exact as the first run that it covers
  std::vector<std::unique_ptr<runner::Runner>> idle_;
  std::set<std::string> other_signatures_;
  std::optional<double> healthy_seconds_;
  std::optional<double> failing_seconds_;  // of the last warm run that showed the failure
  size_t runs_ = 0;
};

// What to assume of the target when judging a kernel that fails on it.
Capabilities capabilities_for(const runner::Target& target, const runner::Result& failure);

}  // namespace clhunt::diagnosis
