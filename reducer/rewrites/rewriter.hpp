// Applies rewrites to a case and has the oracle check that its output stays the same.
#pragma once

#include <memory>
#include <optional>

#include "reducer/rewrites/catalogue.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::reducer {

// A case after the rewrites of one family.
struct Rewritten {
  Rewrites places;
  Edits edits;  // of them all
  KernelRun test;
};

class Rewriter {
 public:
  // `test` is complete and stands alone.
  Rewriter(syntax::Frontend& frontend, const KernelRun& test, Capabilities device,
           Purpose purpose = Purpose::Patch);
  Rewriter(const Rewriter&) = delete;  // the catalogue points into it
  Rewriter& operator=(const Rewriter&) = delete;

  // The places of each family, by breadth and then name. Only changes of the options if Clang
  // cannot parse the case.
  std::vector<Rewrites> families() const;

  // Rewrites places of one family, inner ones first. It leaves out those that do not build, that
  // may give an output that the original could not, or that would make the source too long.
  std::optional<Rewritten> apply(const Rewrites& places);

  // Unchecked, and with helpers and guards.
  Edits edits_of(const Rewrites& places);

  // If not, there is no output to compare, and apply only checks that the verdict is no worse.
  bool is_defined() const { return parsed_->is_defined(); }

 private:
  std::optional<Rewritten> apply_all(Rewrites places);

  syntax::Frontend& frontend_;
  Capabilities device_;
  Purpose purpose_;
  oracle::Judgement judgement_;
  std::unique_ptr<const ParsedCase> parsed_;
  std::unique_ptr<const Catalogue> catalogue_;
};

// A new test: `test` after one to three rewrites, chosen by the seed. Nothing unless the case is
// defined and some rewrite applies.
std::optional<KernelRun> mutate(syntax::Frontend& frontend, const KernelRun& test, uint64_t seed,
                                const Capabilities& device = generic_capabilities());

}  // namespace clhunt::reducer
