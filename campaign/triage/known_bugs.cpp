#include "campaign/triage/known_bugs.hpp"

#include <algorithm>

#include "campaign/model/same_bug.hpp"
#include "campaign/triage/traits.hpp"
#include "corpus/replay.hpp"
#include "testcase/load.hpp"

namespace clhunt::campaign {

Finding KnownBugs::as_finding(const runner::Target& target, const Case& reduced,
                              const runner::Result& result) {
  return {.target = target.label(),
          .result = result,
          .state = FindingState::Reduced,
          .cause = cause_of(traits_of(frontend_, reduced, target.device.capabilities)),
          .fingerprint = testcase::fingerprint(reduced)};
}

KnownBugs::KnownBugs(const Path& folder, std::span<const runner::Target> targets)
    : folder_(folder) {
  for (const Path& file : corpus::list_case_files(folder)) {
    for (const testcase::NamedCase& named : testcase::load_cases(file)) {
      for (const runner::Target& target : targets) {
        // A bug that was recorded as fixed is news when it comes back.
        const std::optional<RecordedOutcome> latest = corpus::baseline_for(named.test, target);
        if (!latest || !is_failure(latest->outcome)) continue;
        // A record does not say where a crash or hang was, so it matches by its signature alone.
        entries_.push_back(as_finding(
            target, named.test, {.outcome = latest->outcome, .signature = latest->signature}));
      }
    }
  }
}

bool KnownBugs::has_signature(const runner::Target& target, const runner::Result& result) const {
  return result.signature_tells_cause && std::ranges::any_of(entries_, [&](const Finding& entry) {
           return entry.target == target.label() && entry.result.signature == result.signature;
         });
}

bool KnownBugs::has(const runner::Target& target, const Case& test, const runner::Result& result) {
  const Finding finding = as_finding(target, test, result);
  return std::ranges::any_of(entries_,
                             [&](const Finding& entry) { return is_same_bug(finding, entry); });
}

bool KnownBugs::remember(const runner::Target& target, const Case& test,
                         const runner::Result& result) {
  if (has(target, test, result)) return true;
  const std::string description = result.signature_tells_cause
                                      ? result.title
                                      : std::string(name_of(result.outcome)) + " " +
                                            joined(as_finding(target, test, result).cause);
  folder_.add(test, corpus::as_recorded(target, result), description);
  return false;
}

}  // namespace clhunt::campaign
