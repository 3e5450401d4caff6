// All that the jobs of a campaign share, behind one lock. It keeps the records of what they do.
#pragma once

#include <mutex>
#include <optional>

#include <vector>

#include "campaign/campaign.hpp"
#include "campaign/fuzz/dispatcher.hpp"
#include "campaign/triage/finding_book.hpp"
#include "campaign/triage/known_bugs.hpp"

namespace clhunt::campaign {

// How a unit went.
struct UnitReport {
  std::vector<Observation> observations;  // one for each test that ran
  uint64_t unconfirmed = 0;
  uint64_t unjudged = 0;
  double driver_cpu_seconds = 0;
  double timed_out_seconds = 0;
  double triage_seconds = 0;
};

class Ledger {
 public:
  explicit Ledger(const Plan& plan);

  const std::string& name_of(size_t target) const { return names_[target]; }
  Schedule::Time deadline() const { return schedule_.deadline(); }

  Task next_task();
  uint64_t next_seed(size_t target);
  double acceptance(size_t target, const Traits& traits, const std::string& profile);
  void begin_unit(const FuzzTask& task);
  void end_unit(const FuzzTask& task, const UnitReport& report, runner::Seconds spent);
  // The unit's tests run again, as suspects, once the device answers.
  void pause_target(const FuzzTask& task, const std::string& reason, runner::Seconds spent);
  bool has_passed_a_test(size_t target);
  bool has_live_target();

  bool attribute(size_t target, const Failure& failure);
  Yield add_confirmed(size_t target, const Failure& failure);
  // A finding that is never run again, not even to reduce it.
  void add_too_dangerous(const Failure& failure);
  bool is_repeat(const Finding& claimed, const Case& smaller);
  void improve(const Finding& claimed, const Case& smaller);
  // Gives the failures that the finding's cause turned out not to explain.
  std::vector<Failure> end_reduction(size_t target, Finding learnt, const Case& smallest,
                                     runner::Seconds spent);

  void abandon_reduction(const ReduceTask& task, const std::string& reason);

  std::vector<std::string> take_news();
  Progress progress();
  // `complete` says that the run reached its end, so that the next one gets a whole --time.
  void close(bool complete);

 private:
  struct TargetState {
    size_t record = 0;  // an index into records_.targets
    Steering steering;
  };

  TargetRecord& record_of(size_t target) { return records_.targets[targets_[target].record]; }
  void open_stream();
  void open_leg(std::vector<Leg> legs);
  void open_target(const runner::Target& target);
  void consult_corpus();

  void announce_finding(const Finding& finding);
  double seconds_so_far() const;
  void save_clock();

  const Plan& plan_;
  std::mutex mutex_;
  Store store_;
  Records records_;  // without the findings, which the book has
  FindingBook book_;
  UnitQueue units_;
  std::optional<KnownBugs> known_;
  Schedule::Time start_ = std::chrono::steady_clock::now();
  Schedule::Time clock_saved_ = start_;
  Schedule schedule_;
  std::vector<TargetState> targets_;
  std::vector<std::string> names_;
  Dispatcher dispatcher_;
  uint64_t tests_at_start_ = 0;
  size_t leg_ = 0;
  std::vector<std::string> news_;
};

}  // namespace clhunt::campaign
