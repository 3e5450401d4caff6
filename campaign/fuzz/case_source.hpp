#pragma once

#include "campaign/fuzz/plan.hpp"
#include "campaign/model/records.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::campaign {

struct Candidate {
  Case test;
  std::string profile;
  Traits traits;                      // the generator's features, for steering
  std::vector<std::string> switches;  // that step round a known bug
};

// Seed -> case: generated, or a rewrite of one of the user's kernels. Safe to share between jobs.
class CaseSource {
 public:
  // Throws InputError if the folder to mutate holds no kernel that the oracle calls defined.
  explicit CaseSource(const Plan& plan);

  std::optional<Candidate> make(uint64_t seed, const runner::Target& target,
                                syntax::Frontend& frontend) const;
  // Users' kernels have macros and pragmas, which would reach their neighbours in a program.
  bool is_batchable() const { return originals_.empty() && !plan_.api; }

 private:
  const Plan& plan_;
  std::vector<Case> originals_;
};

}  // namespace clhunt::campaign
