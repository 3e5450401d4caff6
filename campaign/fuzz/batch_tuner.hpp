#pragma once

#include <algorithm>
#include <cstddef>

namespace clhunt::campaign {

// Whether several kernels in one program pay on a target. They do not where each launch recompiles
// the whole program, or where builds often crash and have to be split.
class BatchTuner {
 public:
  // Keeps trying the dearer way now and then, since steering changes which one that is.
  bool should_batch() {
    if (--until_trial_ > 0) return batching_pays_;
    interval_ = std::min(interval_ * kIntervalGrowth, kLongestInterval);
    until_trial_ = interval_;
    return !batching_pays_;
  }

  void record(bool batched, size_t tests, double cpu_seconds) {
    Cost& cost = batched ? batched_ : alone_;
    cost.tests = cost.tests * kMemory + static_cast<double>(tests);
    cost.seconds = cost.seconds * kMemory + cpu_seconds;

    const bool pays = batched_.per_test() <= alone_.per_test();
    // Batching wins on most drivers, so a verdict against it is soon checked again.
    if (pays != batching_pays_)
      interval_ = until_trial_ = pays ? kLongestInterval : kShortestInterval;
    batching_pays_ = pays;
  }

 private:
  static constexpr int kFirstTrial = 3;
  static constexpr int kShortestInterval = 1;
  static constexpr int kLongestInterval = 24;
  static constexpr int kIntervalGrowth = 5;
  static constexpr double kMemory = 0.8;

  struct Cost {
    double tests = 0;
    double seconds = 0;
    double per_test() const { return tests > 0 ? seconds / tests : 1e9; }
  };

  Cost batched_;
  Cost alone_;
  bool batching_pays_ = true;
  int interval_ = kLongestInterval;
  int until_trial_ = kFirstTrial;
};

}  // namespace clhunt::campaign
