#include "campaign/model/same_bug.hpp"

#include <algorithm>

namespace clhunt::campaign {

bool names_a_builtin(const Traits& traits) {
  return std::ranges::any_of(traits,
                             [](const std::string& trait) { return trait.starts_with("call:"); });
}

bool has_barrier_under_control(const Traits& traits) {
  return traits.contains("barrier-in-branch") || traits.contains("barrier-in-loop") ||
         (traits.contains("barrier") && traits.contains("early-return"));
}

bool explains(const Traits& cause, const Traits& traits) {
  // Drivers cut long loops short, which is another bug than any that a short loop shows.
  if (traits.contains(kLongRunning) && !cause.contains(kLongRunning) && !names_a_builtin(cause))
    return false;
  return !cause.empty() && std::ranges::includes(traits, cause);
}

bool are_related(const Traits& a, const Traits& b) {
  return a == b || explains(a, b) || explains(b, a);
}

bool is_barrier_miscompile(const Finding& finding) {
  return is_miscompile(finding.result) && has_barrier_under_control(finding.cause);
}

bool is_same_bug(const Finding& a, const Finding& b) {
  if (a.target != b.target) return false;
  if (is_barrier_miscompile(a) && is_barrier_miscompile(b)) return are_related(a.cause, b.cause);
  if (a.result.outcome != b.result.outcome) return false;
  if (a.fingerprint == b.fingerprint) return true;
  if (a.result.signature != b.result.signature) return false;
  return a.result.signature_tells_cause ||
         (a.is_reduced() == b.is_reduced() && are_related(a.cause, b.cause));
}

}  // namespace clhunt::campaign
