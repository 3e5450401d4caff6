#pragma once

#include <span>
#include <string>
#include <vector>

#include "campaign/model/records.hpp"
#include "corpus/folder.hpp"
#include "runner/result.hpp"
#include "runner/target.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::campaign {

// The corpus of `fuzz --corpus`: it says which bugs are no news, and takes in those that are.
class KnownBugs {
 public:
  KnownBugs(const Path& folder, std::span<const runner::Target> targets);

  bool has_signature(const runner::Target& target, const runner::Result& result) const;
  bool has(const runner::Target& target, const Case& test, const runner::Result& result);
  // Adds the case unless the corpus had its bug when the campaign began, and says whether it had.
  bool remember(const runner::Target& target, const Case& test, const runner::Result& result);

 private:
  Finding as_finding(const runner::Target& target, const Case& reduced,
                     const runner::Result& result);

  syntax::Frontend frontend_;
  corpus::Folder folder_;
  std::vector<Finding> entries_;
};

}  // namespace clhunt::campaign
