// How a campaign's time is shared out: evenly between targets, and at most half of each target's
// time to reducing.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "runner/limits.hpp"

namespace clhunt::campaign {

class Schedule {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // `budget` is the time left for this run.
  Schedule(size_t targets, Time start, std::optional<runner::Seconds> budget);

  Time deadline() const { return deadline_; }
  std::optional<runner::Seconds> time_left(Time now) const;

  // The targets that are not paused, the one that has had least time first.
  std::vector<size_t> targets_by_need(Time now) const;
  // Whether reducing has had at most this much for each second of fuzzing.
  bool may_reduce(size_t target, double share = 1) const {
    return shares_[target].reducing <= share * shares_[target].fuzzing;
  }
  // Starts small, for early feedback, and ends small, so that little is cut off.
  size_t unit_size(size_t target, Time now) const;

  void begin_fuzzing(size_t target) { ++shares_[target].units; }
  void end_fuzzing(size_t target, runner::Seconds spent, size_t tests);
  void end_sorting(size_t target, runner::Seconds spent) { shares_[target].fuzzing += spent; }
  // Gives the next turn of a finding that has had this much time: twice as long as its last. A turn
  // counts in full until it ends, so that the jobs do not all take one at once.
  runner::Seconds begin_turn(size_t target, runner::Seconds had);
  void end_turn(size_t target, runner::Seconds turn, runner::Seconds spent) {
    shares_[target].reducing += spent - turn;
  }

  // For a device that does not answer. Each pause in a row is longer; gives its length, or
  // nothing once the target is given up.
  std::optional<runner::Seconds> pause(size_t target, Time now);
  bool has_live_target() const;

 private:
  struct Share {
    runner::Seconds fuzzing{0};
    runner::Seconds reducing{0};
    size_t tests = 0;
    int units = 0;  // in flight
    int pauses = 0;
    Time paused_until;
  };

  std::vector<Share> shares_;
  Time deadline_;
  runner::Seconds first_turn_;
};

}  // namespace clhunt::campaign
