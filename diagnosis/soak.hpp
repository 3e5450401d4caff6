#pragma once

#include <optional>

#include "diagnosis/examine.hpp"

namespace clhunt::diagnosis {

// With neither bound, one run.
struct Soak {
  std::optional<uint64_t> most_runs;
  std::optional<runner::Seconds> longest;
};

struct Soaked {
  runner::Result result;  // of the last run
  uint64_t runs = 0;
};

// Examines the case, then runs it again and again in the same worker until it stops passing.
Soaked soak(runner::Runner& runner, const Prepared& prepared, const Soak& bounds);

}  // namespace clhunt::diagnosis
