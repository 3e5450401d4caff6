// Runs a case often enough to tell what has become of its recorded outcome.
#pragma once

#include "diagnosis/examine.hpp"

namespace clhunt::corpus {

// The driver is named by its identity, which includes the environment that it was given.
RecordedOutcome as_recorded(const runner::Target& target, const runner::Result& result);

// The record that a run of `test` on this target is held to.
std::optional<RecordedOutcome> baseline_for(const Case& test, const runner::Target& target);

struct Replayed {
  runner::Result result;
  RecordedOutcome now;
  uint32_t runs = 1;  // that it took to reach the result
};

// A failure that is about to be recorded is run again, to learn whether it always shows.
enum class Purpose : uint8_t { Check, Record };

Replayed replay(runner::Runner& runner, const diagnosis::Prepared& prepared,
                const std::optional<RecordedOutcome>& before, Purpose purpose);

}  // namespace clhunt::corpus
