// Puts the oracle and the runner together, so that a driver is only blamed for its own faults.
#pragma once

#include "corpus/case.hpp"
#include "oracle/oracle.hpp"
#include "runner/runner.hpp"

namespace clhunt::campaign {

struct Prepared {
  // As complete as it can be made, with the oracle's expectations for what had none.
  Case test;
  oracle::Judgement judgement;
  bool inferred = false;      // the kernel, launch or an argument was not given
  bool portable = true;       // false where Clang only warns of what other compilers may refuse
  bool contradicted = false;  // the oracle rules out what the case's own @expect demands
};

// Throws InputError where the arguments do not fit the kernel.
Prepared prepare(oracle::Frontend& frontend, Case test, const Capabilities& device);

// The case as it is, as in a build without Clang.
Prepared unjudged(Case test);

// Gives the case the judgement's output wherever it expects nothing yet.
void adopt_expectations(Case& test, const oracle::Judgement& judgement);

// Where the expected output relies on this device's float rules, makes the case require them, so
// that it is no false alarm on another device.
void require_float_rules(oracle::Frontend& frontend, Case& test, const Capabilities& device);

// Runs the case. A failure is confirmed alone in a fresh worker, and becomes `invalid` where the
// kernel is at fault.
runner::Result examine(runner::Runner& runner, const Prepared& prepared);

// With -cl-opt-disable. Nothing where that cannot be asked for.
std::optional<Outcome> outcome_unoptimised(runner::Runner& runner, Prepared prepared);

// "line 7: ..." or "types.h:7: ...", with the work-item if there is one.
std::string describe(const oracle::Judgement& judgement);

}  // namespace clhunt::campaign
