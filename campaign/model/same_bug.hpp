// Whether two findings show the same bug, as far as can be told.
#pragma once

#include "campaign/model/records.hpp"

namespace clhunt::campaign {

inline bool is_barrier_miscompile(const Finding& finding) {
  return is_miscompile(finding.result) && has_barrier_under_control(finding.cause);
}

inline bool is_same_bug(const Finding& a, const Finding& b) {
  if (a.target != b.target) return false;
  if (is_barrier_miscompile(a) && is_barrier_miscompile(b)) return are_related(a.cause, b.cause);
  if (a.result.outcome != b.result.outcome) return false;
  if (a.fingerprint == b.fingerprint) return true;
  if (a.result.signature != b.result.signature) return false;
  return a.result.signature_tells_cause ||
         (a.reduced == b.reduced && are_related(a.cause, b.cause));
}

}  // namespace clhunt::campaign
