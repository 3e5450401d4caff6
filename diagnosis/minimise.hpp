// In: a case that fails on a target. Out: a small case that fails there in the same way, confirmed
// in a fresh worker. This is where the reducer, which knows no driver, meets the runner.
#pragma once

#include <functional>
#include <optional>

#include "diagnosis/experiments/experiment.hpp"
#include "runner/limits.hpp"
#include "runner/result.hpp"
#include "runner/target.hpp"
#include "testcase/case.hpp"

namespace clhunt::diagnosis {

class Lab;

enum class Matching : uint8_t {
  // The same outcome and signature. Where that does not tell the cause, also the same answers to
  // the driver's switches and to -cl-opt-disable.
  Strict,
  Loose,  // the same outcome
};

// The callbacks are called one at a time, though not always on the caller's thread.
struct MinimiseOptions {
  int jobs = 1;
  runner::Limits limits;  // with the deadline and the stop flag
  Matching matching = Matching::Strict;
  // Whether to build several candidates as one program. By default, if each build is slow.
  std::optional<bool> in_batches;
  // To share warm workers with; its target may lack switches that are on here. Null makes one.
  Lab* lab = nullptr;
  Answers answers;  // of the input, as far as they are known
  std::function<void(const Case&)> on_best;
  // Ends the search at a case that is as small as needed. It is confirmed like any result.
  std::function<bool(const Case&)> is_small_enough;
  // Once for each other signature met on the way; that failure is not confirmed. Also for a reduced
  // and confirmed case with the same signature, which answers a setting otherwise than the input.
  std::function<void(const Case&, const runner::Result&)> on_other_failure;
};

struct Minimised {
  Case test;  // with fresh expectations where the oracle has them, and its own requirements
  runner::Result result;
  size_t tokens_before = 0;
  size_t tokens_after = 0;
  size_t driver_runs = 0;
  double reproduction_rate = 1;  // the share of runs that failed
  Answers answers;               // of `test`, to the settings; none where they were not needed
  Answers watched;  // those of the input that the search lost on the way, and went back for
  // False if a stop or the deadline left no time to run `test` in a fresh worker and to take its
  // answers, or if not even the input failed there.
  bool confirmed = false;
  bool finished = false;  // false if it was stopped
};

// `test` is complete, and `failure` is how it ended on `target`. A stop does not throw: the best
// case so far comes back.
Minimised minimise(const Case& test, const runner::Target& target, const runner::Result& failure,
                   const MinimiseOptions& options = {});

}  // namespace clhunt::diagnosis
