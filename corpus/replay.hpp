// Runs a case often enough to tell what has become of its recorded outcome.
#pragma once

#include "diagnosis/examine.hpp"

namespace clhunt::corpus {

// How many runs in a row must pass before a failure of this rate counts as gone.
uint32_t runs_to_rule_out(const std::optional<FailureRate>& rate);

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
