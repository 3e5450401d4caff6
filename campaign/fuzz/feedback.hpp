// What the driver's coverage says about the tests: which are worth mutating, and whether mutants
// or generated kernels reach more for their time.
#pragma once

#include <array>
#include <deque>
#include <optional>

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

class Feedback {
 public:
  // Gives its worth in the pool, if it has reached more for its time than most tests lately.
  std::optional<int> observe(Origin origin, uint64_t new_blocks, double cpu_seconds);
  double share_of_mutants() const;

 private:
  struct Harvest {
    double blocks = 0;
    double seconds = 0;
  };

  std::deque<double> recent_rates_;
  Harvest generated_;
  Harvest mutated_;
};

}  // namespace clhunt::campaign
