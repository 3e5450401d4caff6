#pragma once

#include <optional>
#include <string>
#include <vector>

#include "campaign/campaign.hpp"
#include "oracle/frontend.hpp"

namespace clhunt::campaign {

struct Candidate {
  uint64_t seed = 0;
  Case test;
  std::string profile;
  bool batchable = true;
};

// Seed -> case: generated, or a rewrite of one of the user's kernels. Safe to share between jobs.
class CaseSource {
 public:
  // Throws InputError if the folder to mutate holds no kernel that the oracle calls defined.
  explicit CaseSource(const Plan& plan);

  std::optional<Candidate> make(uint64_t seed, const Capabilities& device,
                                oracle::Frontend& frontend) const;

 private:
  generator::Request request_;
  std::vector<Case> originals_;
};

}  // namespace clhunt::campaign
