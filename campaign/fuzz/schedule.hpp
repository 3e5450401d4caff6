// How a campaign's time is shared out: evenly between targets, and between fuzzing and reducing.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "runner/limits.hpp"

namespace clhunt::campaign {

// The most tests that a job takes at once, and so the most kernels in one program.
inline constexpr size_t kLargestUnit = 48;

// One stubborn case must not hold up the others. It gets a second turn later.
inline constexpr runner::Seconds kLongestTurn = std::chrono::minutes(3);

// Which findings there is time to reduce; each takes in those before it.
enum class Appetite : uint8_t {
  None,
  Quick,  // crashes, and other failures whose cause shows before they are reduced
  AllButSlowCompiles,
  All,
};

class Schedule {
 public:
  using Time = std::chrono::steady_clock::time_point;

  // `budget` is the time left for this run.
  Schedule(size_t targets, Time start, std::optional<runner::Seconds> budget);

  Time deadline() const { return deadline_; }
  std::optional<runner::Seconds> time_left(Time now) const;
  // Near the end, all time goes to reducing what has been found.
  bool is_closing(Time now) const;

  // The targets that are not paused, the one that has had least time first.
  std::vector<size_t> targets_by_need(Time now) const;
  Appetite appetite(size_t target, Time now) const;
  // Whether reducing has had so little time that some can go to what is unlikely to pay.
  bool has_slack(size_t target) const;
  // For one reduction: less than the longest turn where little time is left.
  runner::Seconds turn(Time now) const;
  // Starts small, for early feedback, and ends small, so that little is cut off.
  size_t unit_size(size_t target, Time now) const;

  void begin_work(size_t target) { ++shares_[target].jobs; }
  void end_fuzzing(size_t target, runner::Seconds spent, size_t tests);
  void end_reducing(size_t target, runner::Seconds spent);

  // For a device that does not answer. Each pause in a row is longer; gives its length, or
  // nothing once the target is given up.
  std::optional<runner::Seconds> pause(size_t target, Time now);
  bool has_live_target() const;

 private:
  struct Share {
    runner::Seconds fuzzing{0};
    runner::Seconds reducing{0};
    size_t tests = 0;
    int jobs = 0;
    int pauses = 0;
    Time paused_until;
  };

  std::vector<Share> shares_;
  Time start_;
  Time deadline_;
};

}  // namespace clhunt::campaign
