// A target and a result in the terms of a corpus's records.
#pragma once

#include "runner/result.hpp"
#include "runner/target.hpp"
#include "testcase/case.hpp"

namespace clhunt::corpus {

// The driver is named by its identity, which includes the environment that it was given.
RecordedOutcome as_recorded(const runner::Target& target, const runner::Result& result);

// The record that a run of `test` on this target is held to.
std::optional<RecordedOutcome> baseline_for(const Case& test, const runner::Target& target);

}  // namespace clhunt::corpus
