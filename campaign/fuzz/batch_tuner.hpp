#pragma once

#include <cstddef>

namespace clhunt::campaign {

// Whether several kernels in one program pay on a target. They do not where each launch recompiles
// the whole program, or where builds often crash and have to be split.
class BatchTuner {
 public:
  // Keeps trying the dearer way now and then, since steering changes which one that is.
  bool should_batch() {
    const bool batching_pays = batched_.per_test() <= alone_.per_test();
    return ++choices_ % kTrialEvery == kFirstTrial ? !batching_pays : batching_pays;
  }

  void record(bool batched, size_t tests, double cpu_seconds) {
    Cost& cost = batched ? batched_ : alone_;
    cost.tests = cost.tests * kMemory + static_cast<double>(tests);
    cost.seconds = cost.seconds * kMemory + cpu_seconds;
  }

 private:
  static constexpr size_t kTrialEvery = 24;
  static constexpr size_t kFirstTrial = 3;
  static constexpr double kMemory = 0.8;

  struct Cost {
    double tests = 0;
    double seconds = 0;
    double per_test() const { return tests > 0 ? seconds / tests : 1e9; }
  };

  Cost batched_;
  Cost alone_;
  size_t choices_ = 0;
};

}  // namespace clhunt::campaign
