// Asks a failure the experiments that show whether it is a known bug.
#pragma once

#include "campaign/triage/finding_book.hpp"
#include "diagnosis/experiments/lab.hpp"

namespace clhunt::campaign {

// A failure with the case that it is about.
struct Specimen {
  Failure failure;
  Case test;

  diagnosis::Subject subject() const { return {test, failure.switches}; }
};

// For a case that has just ended in `result`: replaces the evidence, the traits and the size.
void describe(diagnosis::Lab& lab, Specimen& specimen, const runner::Result& result);

struct Yardstick {
  diagnosis::Evidence evidence;
  Traits cause;
};
// The known bugs that this failure may be, as far as its traits tell; the best fit comes first.
// Others are not worth any runs, and the failure is reduced instead.
std::vector<Yardstick> likely_bugs(const FindingBook& book, const Failure& failure);

// Adds answers to its evidence until it is one of those bugs, or cannot be. One that still fails
// with such a bug's cure holds another bug, and is pursued with the cure on, which may change its
// case and its switches.
void sort_by_experiment(diagnosis::Lab& lab, const std::vector<Yardstick>& bugs,
                        Specimen& specimen);

// A cure that steps round this bug and leaves most of the driver at work. Null if there is none.
const diagnosis::Experiment* detour_round(const diagnosis::Evidence& bug);

}  // namespace clhunt::campaign
