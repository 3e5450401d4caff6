// What the jobs of a campaign share: its storage, its statistics and its policy, behind one lock.
#pragma once

#include <mutex>

#include "campaign/fuzz/agenda.hpp"
#include "campaign/fuzz/given_cases.hpp"
#include "campaign/fuzz/recorder.hpp"
#include "campaign/fuzz/schedule.hpp"
#include "campaign/fuzz/statistics.hpp"
#include "campaign/fuzz/unit_queue.hpp"
#include "campaign/store/pool.hpp"
#include "campaign/triage/finding_book.hpp"
#include "campaign/triage/known_bugs.hpp"

namespace clhunt::campaign {

struct SharedState {
  // Opens the folder and repairs it. Throws InputError if it cannot be fuzzed into.
  SharedState(const Plan& plan, const GivenCases& given);

  // Both tell the user.
  void pause(size_t target, const std::string& reason);
  void leave_out(LeftOut left);

  std::mutex mutex;
  Store store;
  Records before;                  // as this run found them
  std::optional<KnownBugs> known;  // has a lock of its own
  Recorder recorder;
  FindingBook book;
  Agenda agenda;
  UnitQueue units;
  std::vector<Statistics> statistics;  // by target
  Schedule schedule;
  std::vector<Pool> pools;                            // by target
  std::vector<std::deque<StoredTest>> given_to_run;   // by target
  std::set<size_t> has_pooled_corpus;                 // targets
  std::set<size_t> without_coverage;                  // targets
  std::map<size_t, std::string> boots_of_lost_turns;  // by failure
  uint64_t tests_in_flight = 0;
  bool suspect_in_flight = false;
  std::vector<std::string> news;  // for the user
};

// The shared state, for as long as this lives.
class Locked {
 public:
  explicit Locked(SharedState& state) : lock_(state.mutex), state_(state) {}
  SharedState* operator->() const { return &state_; }

 private:
  std::scoped_lock<std::mutex> lock_;
  SharedState& state_;
};

}  // namespace clhunt::campaign
