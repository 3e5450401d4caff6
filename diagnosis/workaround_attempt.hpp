// The kernels that a search for a workaround tries: a failing case after one or two rewrites.
#pragma once

#include <optional>

#include "diagnosis/user_file.hpp"
#include "reducer/rewrites/rewriter.hpp"

namespace clhunt::diagnosis {

struct Attempt {
  Case test;
  reducer::Rewrite change;   // all that was done to the case that the search began with
  std::string kind;          // "unroll", or "inline+move-barrier"
  reducer::Rewrites places;  // of the last rewrite
};

// An attempt with the rewrites that can be made to it next.
class Stage {
 public:
  // With a `file`, only what a patch of that file can change is offered.
  Stage(syntax::Frontend& frontend, const Case& test, const Capabilities& device,
        const UserFile* file);
  // `attempt` was made by `first`, which must outlive this.
  Stage(const Stage& first, Attempt attempt);

  const Case& test() const { return attempt_.test; }
  bool is_defined() const { return rewriter_.is_defined(); }

  // The places of each family that changes the source, the narrowest first.
  const std::vector<reducer::Rewrites>& families() const { return families_; }
  // Empty if it does not apply.
  reducer::Rewrites places_of(std::string_view family) const;
  // Of the build options and the launch.
  const reducer::Rewrites& host_changes() const { return host_changes_; }

  // The places are of one family. Nothing if the oracle confirms none of them.
  std::optional<Attempt> with(const reducer::Rewrites& places);

 private:
  void list_rewrites();

  syntax::Frontend& frontend_;
  const Capabilities& device_;
  const UserFile* file_;
  Attempt attempt_;
  const std::string& first_source_;
  reducer::Rewriter rewriter_;
  std::vector<reducer::Rewrites> families_;
  reducer::Rewrites host_changes_;
};

}  // namespace clhunt::diagnosis
