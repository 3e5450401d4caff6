// Applies rewrites to a case and has the oracle check that its output stays the same.
#pragma once

#include <memory>
#include <optional>

#include "reducer/rewrites/rewrite.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::reducer {

class Rewriter {
 public:
  // `test` is complete and stands alone.
  Rewriter(syntax::Frontend& frontend, const KernelRun& test, Capabilities device);

  // Only changes of the options if Clang cannot parse the case.
  Rewrites list() const { return list_rewrites(*parsed_); }

  // The rewritten case with its expectations. Nothing if it does not build, or may give an output
  // that the original could not.
  std::optional<KernelRun> apply(const Rewrite& rewrite);

  // If not, there is no output to compare, and apply only checks that the verdict is no worse.
  bool is_defined() const { return parsed_->is_defined(); }

 private:
  syntax::Frontend& frontend_;
  Capabilities device_;
  oracle::Judgement judgement_;
  std::unique_ptr<const ParsedCase> parsed_;
};

// A new test: `test` after one to three rewrites, chosen by the seed. Nothing unless the case is
// defined and some rewrite applies.
std::optional<KernelRun> mutate(syntax::Frontend& frontend, const KernelRun& test, uint64_t seed,
                                const Capabilities& device = generic_capabilities());

}  // namespace clhunt::reducer
