#pragma once

#include <optional>
#include <string>
#include <vector>

#include "campaign/campaign.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::campaign {

struct Candidate {
  uint64_t seed = 0;
  Case test;
  std::string profile;
  Traits traits;  // for steering: those of its text, and the generator's features
};

// Seed -> case: generated, or a rewrite of one of the user's kernels. Safe to share between jobs.
class CaseSource {
 public:
  // Throws InputError if the folder to mutate holds no kernel that the oracle calls defined.
  explicit CaseSource(const Plan& plan);

  std::optional<Candidate> make(uint64_t seed, const runner::Target& target,
                                syntax::Frontend& frontend) const;
  // Users' kernels have macros and pragmas, which would reach their neighbours in a program.
  bool is_batchable() const { return originals_.empty() && !api_; }

 private:
  generator::Request request_;
  std::optional<generator::ApiProfile> api_;
  bool some_api_;
  uint64_t shards_;
  std::vector<Case> originals_;
};

}  // namespace clhunt::campaign
