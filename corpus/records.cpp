#include "corpus/records.hpp"

#include "corpus/recording.hpp"
#include "runner/identity.hpp"

namespace clhunt::corpus {

RecordedOutcome as_recorded(const runner::Target& target, const runner::Result& result) {
  return {.driver = runner::identity_of(target).text(),
          .version = target.version,
          .outcome = result.outcome,
          .signature = result.signature,
          .hardware = runner::stable_name(target.hardware()),
          .compared = result.outcome == Outcome::Pass && !target.only_builds()};
}

std::optional<RecordedOutcome> baseline_for(const Case& test, const runner::Target& target) {
  const RecordedOutcome key = as_recorded(target, {});
  return find_baseline(test, key.driver, key.version, key.hardware, runner::stable_name);
}

}  // namespace clhunt::corpus
