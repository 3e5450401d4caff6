#pragma once

#include "runner/limits.hpp"

namespace clhunt::runner {

// Tells a hang from a slow machine. A phase has hung once it has burnt the limit in CPU time, or
// has sat for that long without using any to speak of.
class PhaseTimer {
 public:
  using Time = std::chrono::steady_clock::time_point;

  PhaseTimer(Seconds limit, Time now, Seconds cpu)
      : limit_(limit), start_(now), start_cpu_(cpu), progress_(now), progress_cpu_(cpu) {}

  bool has_expired(Time now, Seconds cpu) {
    if (cpu - progress_cpu_ >= limit_ * kIdleShare) {
      progress_ = now;
      progress_cpu_ = cpu;
    }
    const Seconds elapsed = now - start_;
    // Many threads can burn the limit in a moment, so it must also pass on the clock.
    const bool spinning = cpu - start_cpu_ >= limit_ && elapsed >= limit_;
    return spinning || now - progress_ >= limit_ || elapsed >= limit_ * kMostSlowdown;
  }

 private:
  static constexpr double kIdleShare = 0.02;
  static constexpr double kMostSlowdown = 20;

  Seconds limit_;
  Time start_;
  Seconds start_cpu_;
  Time progress_;
  Seconds progress_cpu_;
};

}  // namespace clhunt::runner
