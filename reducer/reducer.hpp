// In: a case, and a predicate that says whether a case still fails. Out: a small, readable case
// for which the predicate holds.
//
// A call of the predicate costs as much as dozens of checks by Clang and the oracle, so the search
// saves those calls above all. Passes (passes/) only list changes. The search (search/) tries
// the group of changes with the highest expected gain, and learns from every answer.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::reducer {

// Called from up to Options::jobs threads at once. A candidate is never less valid than the input:
// it passes Clang if the input does, and has fresh expectations if the oracle finds it defined.
using Predicate = std::function<bool(const Case& candidate)>;

// For a predicate that costs less on several candidates at once.
struct Batches {
  std::function<bool()> are_on;  // asked before each step
  // One answer for each candidate. Once one still fails, others may be left without.
  std::function<std::vector<std::optional<bool>>(std::span<const Case>)> still_fail;
};

// One lane of a buffer or image.
struct OutputLane {
  std::string argument;
  size_t lane = 0;
};

struct Options {
  int jobs = 1;
  Capabilities capabilities = generic_capabilities();
  // Set for a failure that means nothing unless the kernel is right, such as a wrong result or a
  // hang. A candidate must then be defined, or else mean just what the input means.
  bool must_be_defined = false;
  // The search ends when no call of the predicate can be expected to save this many tokens.
  double least_gain = 0.15;
  // How many times as much a call costs if the candidate still fails, as when that ends a worker.
  // The higher it is, the fewer and the larger are the steps.
  double cost_of_failing = 1;
  std::optional<Batches> batches;           // not used for a case with earlier ones
  std::optional<OutputLane> failing_place;  // a wrong value of the input, if it has any
  std::function<bool()> should_stop;
  std::function<void(const Case&)> on_best;
};

struct Reduction {
  std::vector<Case> steps;  // the input, then each case that was adopted; the last is the result
  size_t queries = 0;       // calls of the predicate
  bool finished = false;    // false if should_stop ended the search

  const Case& best() const { return steps.back(); }
};

// The predicate is taken to hold for `input`, whose launch and arguments must be complete.
Reduction reduce(const Case& input, const Predicate& still_fails, const Options& options = {});

size_t count_tokens(const Case& test);

}  // namespace clhunt::reducer
