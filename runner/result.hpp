#pragma once

#include <string>
#include <vector>

#include "corpus/outcome.hpp"

namespace clhunt::runner {

// One lane that is not as expected.
struct Mismatch {
  std::string argument;
  size_t lane = 0;    // counted through the whole argument
  std::string place;  // "out[3].s1"
  std::string expected;
  std::string actual;
};

// How one case ended on one target.
struct Result {
  Outcome outcome = Outcome::Pass;
  Phase phase = Phase::Release;
  // Equal for two runs of one crash, whatever the address layout. A wrong result or a hang has no
  // stack that tells its cause, so there different bugs can share one. Empty unless it failed.
  std::string signature;
  bool signature_tells_cause = false;
  std::string title;
  std::string signal;                // "SIGSEGV", or empty
  std::vector<std::string> frames;   // of the faulting or hanging thread, innermost first
  std::string log;                   // the build log and the driver's last words
  std::vector<Mismatch> mismatches;  // the first few
  size_t mismatch_count = 0;
  double cpu_seconds = 0;
  bool fresh_worker = false;  // it ran alone, in a worker that had run nothing before
};

inline bool same_failure(const Result& a, const Result& b) {
  return is_failure(a.outcome) && a.outcome == b.outcome && a.signature == b.signature;
}

}  // namespace clhunt::runner
