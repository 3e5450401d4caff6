// A case on its way through the search: judged, and with an identity for each token that lasts
// from one draft to the next.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "reducer/passes/pass.hpp"
#include "reducer/reducer.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::reducer {

// How valid a case is. A candidate never stands lower than the draft that it comes from.
enum class Standing : uint8_t { Unparsed, Undefined, Endless, Unknown, Defined };

using TokenId = uint32_t;

// Not judged yet.
struct Candidate {
  KernelRun test;
  std::vector<TokenId> ids;  // one for each token
  TokenId next_id = 0;
  bool laid_out = false;  // whether edits are followed by lay_out
};

struct Draft {
  std::shared_ptr<const ParsedCase> parsed;
  std::vector<TokenId> ids;
  TokenId next_id = 0;
  bool laid_out = false;
  Standing standing = Standing::Unparsed;
  uint64_t steps = 0;  // that the oracle took
  bool is_sampled = false;
  oracle::Flaw obstacle;   // that keeps it from being defined; only its line and reason
  std::vector<bool> dead;  // for each token: it cannot affect the output
  std::vector<bool> idle;  // for each token: it never ran, and the failure shows at run time

  const KernelRun& test() const { return parsed->test(); }
  size_t size() const { return ids.size(); }
};

Candidate first_candidate(KernelRun test, bool laid_out);
Candidate apply_changes(const Draft& draft, std::span<const Change* const> changes);

// Holds candidates against Clang and the oracle.
class Validator {
 public:
  Validator(syntax::Frontend& frontend, const Options& options)
      : options_(options), frontend_(frontend) {}

  Draft validate_input(const KernelRun& input);
  // Nothing if the candidate is less valid than `parent`.
  std::optional<Draft> validate(Candidate candidate, const Draft& parent, bool keeps_meaning);
  // The case with its macros and #if resolved, if Clang can do that.
  std::optional<KernelRun> preprocess(const KernelRun& test);

 private:
  Draft judge(Candidate candidate, std::optional<Tree> tree, const oracle::Limits& limits) const;

  const Options& options_;
  syntax::Frontend& frontend_;
};

}  // namespace clhunt::reducer
