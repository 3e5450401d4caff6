#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace clhunt::process {

// Time for a loop that looks many times a second. A long gap between two looks means that we were
// stopped, or the machine was suspended, so it does not count against whatever we wait for.
class Stopwatch {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Stopwatch(Clock::time_point now = Clock::now()) : last_look_(now) {}

  Clock::duration elapsed(Clock::time_point now = Clock::now()) {
    elapsed_ += std::min(now - std::exchange(last_look_, now), kLongestGap);
    return elapsed_;
  }
  // Leaves out the time since the last look.
  void skip(Clock::time_point now = Clock::now()) { last_look_ = now; }

 private:
  static constexpr Clock::duration kLongestGap = std::chrono::milliseconds(250);

  Clock::time_point last_look_;
  Clock::duration elapsed_{0};
};

}  // namespace clhunt::process
