// In: a case that fails on a target. Out: a small case that fails there in the same way, confirmed
// in a fresh worker. This is where the reducer, which knows no driver, meets the runner.
#pragma once

#include <functional>
#include <optional>

#include "runner/limits.hpp"
#include "runner/result.hpp"
#include "runner/target.hpp"
#include "testcase/case.hpp"

namespace clhunt::diagnosis {

enum class Matching : uint8_t {
  Strict,  // the same outcome and signature
  Loose,   // the same outcome
};

// The callbacks are called one at a time, though not always on the caller's thread.
struct MinimiseOptions {
  int jobs = 1;
  runner::Limits limits;  // with the deadline and the stop flag
  Matching matching = Matching::Strict;
  // Whether to build several candidates as one program. By default, if each build is slow.
  std::optional<bool> in_batches;
  std::function<void(const Case&)> on_best;
  // Ends the search at a case that is as small as needed. It is confirmed like any result.
  std::function<bool(const Case&)> is_small_enough;
  // Once for each other signature met on the way. The failure is not confirmed.
  std::function<void(const Case&, const runner::Result&)> on_other_failure;
};

struct Minimised {
  Case test;  // with fresh expectations where the oracle has them, and its own requirements
  runner::Result result;
  size_t tokens_before = 0;
  size_t tokens_after = 0;
  size_t driver_runs = 0;
  double reproduction_rate = 1;  // the share of runs that failed
  // False if a stop or the deadline left no time to run `test` in a fresh worker, or if not even
  // the input failed there.
  bool confirmed = false;
  bool finished = false;  // false if it was stopped
};

// `test` is complete, and `failure` is how it ended on `target`. A stop does not throw: the best
// case so far comes back.
Minimised minimise(const Case& test, const runner::Target& target, const runner::Result& failure,
                   const MinimiseOptions& options = {});

}  // namespace clhunt::diagnosis
