#include "campaign/triage/known_bugs.hpp"

#include <algorithm>

#include "corpus/change.hpp"
#include "corpus/load.hpp"

namespace clhunt::campaign {

KnownBugs::KnownBugs(const std::filesystem::path& folder, std::span<const runner::Target> targets)
    : folder_(folder) {
  for (const std::filesystem::path& file : corpus::list_case_files(folder)) {
    for (const corpus::NamedCase& named : corpus::load_cases(file)) {
      for (const runner::Target& target : targets) {
        // A bug that was recorded as fixed is news when it comes back.
        const std::optional<RecordedOutcome> latest =
            corpus::find_baseline(named.test, target.driver, target.version);
        if (!latest || !is_failure(latest->outcome)) continue;
        entries_.push_back(
            {target.label(), *latest, cause_of(named.test), corpus::fingerprint(named.test)});
      }
    }
  }
}

bool KnownBugs::has_signature(const runner::Target& target, const runner::Result& result) const {
  return result.signature_tells_cause && std::ranges::any_of(entries_, [&](const Entry& entry) {
           return entry.target == target.label() && entry.recorded.signature == result.signature;
         });
}

bool KnownBugs::remember(const runner::Target& target, const Case& test,
                         const runner::Result& result) {
  const Traits cause = cause_of(test);
  const std::string fingerprint = corpus::fingerprint(test);
  const auto is_this_bug = [&](const Entry& entry) {
    if (entry.target != target.label()) return false;
    // A record does not say where a crash or hang was, so only the other symptoms can match.
    const bool both_miscompiled =
        is_miscompile(result) && is_miscompile(runner::Result{.outcome = entry.recorded.outcome});
    if (both_miscompiled && has_barrier_under_control(cause) &&
        has_barrier_under_control(entry.cause))
      return are_related(entry.cause, cause);
    if (entry.recorded.outcome != result.outcome) return false;
    return entry.fingerprint == fingerprint ||
           (entry.recorded.signature == result.signature && !result.signature_tells_cause &&
            are_related(entry.cause, cause));
  };
  if (has_signature(target, result) || std::ranges::any_of(entries_, is_this_bug)) return true;
  const std::string description = result.signature_tells_cause
                                      ? result.title
                                      : std::string(name_of(result.outcome)) + " " + joined(cause);
  folder_.add(test, {target.driver, target.version, result.outcome, result.signature}, description);
  return false;
}

}  // namespace clhunt::campaign
