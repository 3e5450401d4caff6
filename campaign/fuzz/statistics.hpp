// What a campaign learns about a target from the tests that it has run there.
#pragma once

#include <algorithm>

#include "campaign/fuzz/feedback.hpp"
#include "campaign/model/tuning.hpp"
#include "campaign/triage/steering.hpp"

namespace clhunt::campaign {

// Whether several kernels in one program pay on a target. They do not where each launch recompiles
// the whole program, or where builds often crash and have to be split.
class BatchTuner {
 public:
  // Keeps trying the dearer way now and then, since steering changes which one that is.
  bool should_batch(double least_gain = 1) {
    least_gain_ = least_gain;
    if (--until_trial_ > 0) return batching_pays_;
    interval_ = std::min(interval_ * 5, tuning::kLongestTrialInterval);
    until_trial_ = interval_;
    return !batching_pays_;
  }

  void record(bool batched, size_t tests, double cpu_seconds) {
    Cost& cost = batched ? batched_ : alone_;
    cost.tests = cost.tests * tuning::kCostMemory + static_cast<double>(tests);
    cost.seconds = cost.seconds * tuning::kCostMemory + cpu_seconds;

    const bool pays = least_gain_ * batched_.per_test() <= alone_.per_test();
    // Batching wins on most drivers, so a verdict against it is soon checked again.
    if (pays != batching_pays_) interval_ = until_trial_ = pays ? tuning::kLongestTrialInterval : 1;
    batching_pays_ = pays;
  }

 private:
  struct Cost {
    double tests = 0;
    double seconds = 0;
    double per_test() const { return tests > 0 ? seconds / tests : 1e9; }
  };

  Cost batched_;
  Cost alone_;
  double least_gain_ = 1;
  bool batching_pays_ = true;
  int interval_ = tuning::kLongestTrialInterval;
  int until_trial_ = 3;  // once both ways can be compared on warm workers
};

struct Statistics {
  Steering steering;
  BatchTuner batching;
  Feedback feedback;
};

}  // namespace clhunt::campaign
